"""A season's table, with names."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.display.rooms.standings import Person, Standings
from games.domain.rooms import season_tables
from games.models import Season
from games.rules.results import SeasonLine, champions


class SeasonRow(NamedTuple):
    person: Person | None
    line: SeasonLine

    @property
    def rank(self) -> int:
        return self.line.place

    @property
    def scores(self) -> list[tuple[int, bool]]:
        """Each in the order of the rounds, with whether it counts."""
        return [(points, number in self.line.counted) for number, points in self.line.scores.items()]


@dataclass
class ShownSeason:
    season: Season
    standings: Standings
    """Of any round: it gives the names."""

    @property
    def status(self) -> str:
        return "running" if self.season.is_running else "ended"

    @property
    def drops_scores(self) -> bool:
        return self.season.best < self.season.length

    @cached_property
    def rows(self) -> list[SeasonRow]:
        people = self.standings.by_member
        return [SeasonRow(people.get(line.member), line) for line in season_tables.table_of(self.season)]

    @property
    def has_scores(self) -> bool:
        return any(row.line.scores for row in self.rows)

    @property
    def champions(self) -> list[SeasonRow]:
        first = [] if self.season.is_running else champions([row.line for row in self.rows])
        return [row for row in self.rows if row.line in first]
