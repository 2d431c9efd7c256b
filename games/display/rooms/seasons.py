"""A season's table, with names."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.display.rooms import publicity
from games.display.rooms.people import Person
from games.display.rooms.standings import Standings
from games.domain.rooms import season_tables
from games.models import Season
from games.rules.results import SeasonLine, champions


class SeasonRow(NamedTuple):
    person: Person | None
    line: SeasonLine
    shows_scores: bool
    """Whether the visitor may see the points of each round, where this member may have been last."""

    @property
    def rank(self) -> int:
        return self.line.place

    @property
    def has_played(self) -> bool:
        return bool(self.line.scores)

    @property
    def scores(self) -> list[tuple[int, bool]]:
        """The points in the order of the rounds, each with whether it counts."""
        return [(points, number in self.line.counted) for number, points in self.line.scores.items()]


@dataclass
class ShownSeason:
    season: Season
    standings: Standings
    """The standings of any of the room's rounds, which give the names."""

    @property
    def status(self) -> str:
        return "running" if self.season.is_running else "ended"

    @property
    def drops_scores(self) -> bool:
        return self.season.best < self.season.length

    @cached_property
    def all_rows(self) -> list[SeasonRow]:
        sees_everything = publicity.sees_everything(self.standings)
        rows = []
        for line in season_tables.table_of(self.season):
            person = self.standings.by_member.get(line.member)
            rows.append(SeasonRow(person, line, sees_everything or bool(person and person.is_mine)))
        return rows

    @property
    def rows(self) -> list[SeasonRow]:
        """The rows that the visitor may see."""
        return publicity.for_the_visitor(self.standings, self.all_rows)

    @property
    def has_scores(self) -> bool:
        return any(row.has_played for row in self.all_rows)

    @property
    def champions(self) -> list[SeasonRow]:
        first = [] if self.season.is_running else champions([row.line for row in self.all_rows])
        return [row for row in self.all_rows if row.line in first]
