"""A room's closed rounds: its members by the rounds, and the same as rows for a spreadsheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.display.rooms.people import Person, label_of
from games.display.rooms.seasons import ShownSeason
from games.display.rooms.visit import Visit
from games.models import Deal, Result, Season, SeasonPlace
from games.rules import results

ROUNDS_ON_A_PAGE = 12


class Cell(NamedTuple):
    points: int
    place: int | None
    """A struck result has none."""
    has_won: bool
    lost: float
    finished: bool


class Column(NamedTuple):
    deal: Deal
    cells: dict[int, Cell]
    """The cells by their member's id, from the first place down."""

    @property
    def day(self) -> date:
        return timezone.localdate(self.deal.created_at)


@dataclass
class PastRounds:
    visit: Visit
    season: Season | None = None
    before: int | None = None
    """Show only the rounds with a lower number."""

    @cached_property
    def shown_season(self) -> ShownSeason | None:
        return ShownSeason(self.season, self.visit.round.standings) if self.season else self.visit.season

    @cached_property
    def columns(self) -> list[Column]:
        """A column for each closed round on this page, with the latest first.

        All the rounds of a season are on one page.
        """
        rounds = self._closed.order_by("-number")
        if self.before:
            rounds = rounds.filter(number__lt=self.before)
        return _columns(list(rounds if self.season else rounds[:ROUNDS_ON_A_PAGE]))

    @property
    def lines(self) -> list[tuple[Person | None, list[Cell | None]]]:
        """A line for each member, and a nameless one for each who has gone. A pupil gets only their own."""
        people = {row.person.member_id: row.person for row in self.visit.whole_tally}
        if self.visit.sees_everything:
            with_results = (member for column in self.columns for member in column.cells)
            members = list(dict.fromkeys([*people, *with_results]))
        else:
            members = [member for member, person in people.items() if person.is_mine]
        return [
            (people.get(member), [column.cells.get(member) for column in self.columns]) for member in members
        ]

    @property
    def older(self) -> int | None:
        """The value of `before` for the next page, if there is one."""
        oldest = self.columns[-1].deal.number if self.columns and not self.season else None
        return oldest if oldest != 1 else None

    @property
    def seasons(self) -> list[tuple[Season, list[str]]]:
        """The room's seasons, the latest first, each with the names of its champions."""
        people = self.visit.round.standings.by_member
        seasons = list(self.visit.room.seasons.order_by("-number"))
        names: dict[int, list[str]] = {season.pk: [] for season in seasons}
        for first in SeasonPlace.objects.filter(season__in=seasons, place=1).order_by("pk"):
            if results.champions([first.line]):
                names[first.season_id].append(label_of(people.get(first.member_id)))
        return [(season, names[season.pk]) for season in seasons]

    def heading(self) -> list[str]:
        return [
            _("round"),
            _("date"),
            _("season"),
            _("nickname"),
            _("player"),
            _("points"),
            _("place"),
            _("lost to decisions"),
            _("finished"),
        ]

    def rows(self) -> Iterator[list[str | int | float | date | None]]:
        """Yields a row for each result of a present member. It reads a page of rounds at a time."""
        people = self.visit.round.standings.by_member
        rounds = self._closed.select_related("season").order_by("number")
        last: int | None = 0
        while page := list(rounds.filter(number__gt=last)[:ROUNDS_ON_A_PAGE]):
            for column in _columns(page):
                season = column.deal.season
                of_round = [column.deal.number, column.day, season.number if season else None]
                for member_id, cell in column.cells.items():
                    if member_id in people:
                        who = [people[member_id].name, f"#{people[member_id].tag}"]
                        yield [
                            *of_round,
                            *who,
                            cell.points,
                            cell.place,
                            round(cell.lost, 2),
                            int(cell.finished),
                        ]
            last = page[-1].number

    @property
    def _closed(self) -> QuerySet[Deal]:
        rounds = self.visit.room.rounds.filter(closed=True)
        return rounds.filter(season=self.season) if self.season else rounds


def _columns(rounds: list[Deal]) -> list[Column]:
    by_round: dict[int, list[Result]] = {deal.pk: [] for deal in rounds}
    for result in Result.objects.filter(round__in=rounds).order_by("struck", "-points", "pk"):
        by_round[result.round_id].append(result)
    return [Column(deal, _cells(by_round[deal.pk])) for deal in rounds]


def _cells(stored: list[Result]) -> dict[int, Cell]:
    scores = {result.member_id: result.points for result in stored if not result.struck}
    places, winners = results.places(scores), results.winners(scores)
    return {
        result.member_id: Cell(
            result.points,
            places.get(result.member_id),
            result.member_id in winners,
            result.lost,
            result.finished,
        )
        for result in stored
    }
