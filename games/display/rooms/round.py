"""One round of a room, as every page that shows it needs it."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from django.utils import timezone

from games.display.rooms import publicity
from games.display.rooms.standings import Row, Standings
from games.domain.rooms import schedule
from games.models import Deal
from games.rules.results import FEWEST_TO_COMPETE

PODIUM_PLACES = 3
NAMES_IN_A_LINE = 4

Item = TypeVar("Item")


class ShortList(NamedTuple, Generic[Item]):
    """The beginning of a list that may be too long to show, and how many more it has."""

    shown: list[Item]
    more: int


def shortened(rows: list[Item], most: int = NAMES_IN_A_LINE) -> ShortList[Item]:
    return ShortList(rows[:most], max(0, len(rows) - most))


class PodiumStep(NamedTuple):
    rank: int
    score: int
    rows: ShortList[Row]


def deadline_of(deal: Deal | None) -> datetime | None:
    """Returns when an open round closes, if a limit or a season has set that, or if it is within a day."""
    if deal is None or deal.closed:
        return None
    is_near = deal.closes_at - timezone.now() < timedelta(days=1)
    return deal.closes_at if deal.has_time_limit or deal.season_id or is_near else None


@dataclass
class ShownRound:
    standings: Standings

    @property
    def deal(self) -> Deal | None:
        return self.standings.deal

    @property
    def number(self) -> int:
        return schedule.number_of(self.deal)

    @property
    def status(self) -> str:
        if self.deal is None:
            return "none"
        return "closed" if self.deal.closed else "open"

    @property
    def is_open(self) -> bool:
        return self.status == "open"

    @property
    def is_closed(self) -> bool:
        return self.status == "closed"

    @property
    def closes_at(self) -> str:
        return self.deal.closes_at.isoformat(timespec="seconds") if self.deal else ""

    @property
    def deadline(self) -> datetime | None:
        return deadline_of(self.deal)

    @cached_property
    def rows(self) -> list[Row]:
        """The rows that the visitor may see. A pupil has no place, and sees no others, until it closes."""
        if self.is_closed or publicity.sees_everything(self.standings):
            return publicity.for_the_visitor(self.standings, self.standings.rows)
        return [replace(row, rank=None) for row in self.standings.rows if publicity.is_mine(row)]

    @property
    def winners(self) -> ShortList[Row]:
        return shortened(self.standings.winners)

    @property
    def headline(self) -> str:
        """Which sentence of the template's `headline` tells how the round stands."""
        winners = len(self.standings.winners)
        if winners > 1:
            return "draw" if winners == len(self.standings.scores) == FEWEST_TO_COMPETE else "winners"
        if winners:
            return "winner"
        if self.ran_out:
            return "ran_out"
        return "no_winner" if self.standings.is_decided else self.status

    @property
    def takes_latecomers(self) -> bool:
        """Whether the round is decided, but somebody could still play in it and take the lead."""
        return self.is_open and self.standings.is_decided

    @property
    def ran_out(self) -> bool:
        """Whether this was a challenge among friends that nobody took up in its seven days."""
        deal = self.deal
        if deal is None or not deal.closed or deal.season_id or self.standings.room.traits.has_projector:
            return False
        lasted = deal.closes_at - deal.created_at
        return lasted >= schedule.LONGEST_ROUND and len(self.standings.done) < FEWEST_TO_COMPETE

    @cached_property
    def podium(self) -> list[PodiumStep]:
        """The first three places, once the round has a winner."""
        if not self.standings.winners:
            return []
        named = self.standings.done
        if self.standings.room.traits.has_projector:
            named = publicity.without_the_last(named)
        places = ([row for row in named if row.rank == rank] for rank in range(1, PODIUM_PLACES + 1))
        return [
            PodiumStep(rank, rows[0].score, shortened(rows)) for rank, rows in enumerate(places, 1) if rows
        ]
