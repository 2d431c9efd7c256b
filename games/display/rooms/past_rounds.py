"""A room's closed rounds: its members by the rounds, and the same as rows for a spreadsheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.display.rooms.room import ShownRoom
from games.display.rooms.seasons import ShownSeason
from games.display.rooms.standings import Person, label_of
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
    """By member, from the first place down."""

    @property
    def day(self) -> date:
        return timezone.localdate(self.deal.created_at)


@dataclass
class PastRounds:
    shown: ShownRoom
    season: Season | None = None
    before: int | None = None
    """Show only the rounds with a lower number."""

    @cached_property
    def shown_season(self) -> ShownSeason | None:
        return ShownSeason(self.season, self.shown.round.standings) if self.season else self.shown.season

    @cached_property
    def columns(self) -> list[Column]:
        """The latest round comes first. A season's are all on one page."""
        rounds = self._closed.order_by("-number")
        if self.before:
            rounds = rounds.filter(number__lt=self.before)
        return _columns(list(rounds if self.season else rounds[:ROUNDS_ON_A_PAGE]))

    @property
    def lines(self) -> list[tuple[Person, list[Cell | None]]]:
        people = [row.person for row in self.shown.tally]
        return [
            (person, [column.cells.get(person.member_id) for column in self.columns]) for person in people
        ]

    @property
    def older(self) -> int | None:
        """The `before` of the next page."""
        oldest = self.columns[-1].deal.number if self.columns and not self.season else None
        return oldest if oldest != 1 else None

    @property
    def seasons(self) -> list[tuple[Season, list[str]]]:
        """Each with the names of its champions, the latest first."""
        people = self.shown.round.standings.by_member
        seasons = list(self.shown.room.seasons.order_by("-number"))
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
        """One for each result of a present member. It reads a page of rounds at a time."""
        people = self.shown.round.standings.by_member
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
        rounds = self.shown.room.rounds.filter(closed=True)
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
