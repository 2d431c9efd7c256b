"""One round of a room, as one visitor sees it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from django.utils import timezone

from games.display.coach.comparison import Comparison, coach_side, ended_side
from games.display.rooms.standings import Person, Row, Standings
from games.domain import deals
from games.domain.rooms import schedule
from games.models import Deal, DiceKind, Game, Player, Room

NEAR = timedelta(days=1)
PODIUM_PLACES = 3
NAMES_ON_A_STEP = 4

Item = TypeVar("Item")


class Few(NamedTuple, Generic[Item]):
    """The first of a list that may be too long to show."""

    shown: list[Item]
    more: int


def few(rows: list[Item], most: int = NAMES_ON_A_STEP) -> Few[Item]:
    return Few(rows[:most], max(0, len(rows) - most))


class PodiumStep(NamedTuple):
    rank: int
    score: int
    rows: Few[Row]


@dataclass
class ShownRound:
    """Before a room's first round there is no `deal`, and the rows are those who will play."""

    room: Room
    deal: Deal | None
    viewer: Player | None
    standings: Standings
    is_on_screen: bool = False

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
    def has_same_dice(self) -> bool:
        """Of the open round, or else of the next."""
        if self.deal and self.is_open:
            return self.deal.has_same_dice
        return self.room.dice == DiceKind.SAME

    @property
    def deadline(self) -> datetime | None:
        """When the open round closes, if that is set by a limit or a season, or is near."""
        deal = self.deal
        if deal is None or deal.closed:
            return None
        is_set = deal.season_id or deal.closes_at - deal.created_at < schedule.LONGEST_ROUND
        return deal.closes_at if is_set or deal.closes_at - timezone.now() < NEAR else None

    @cached_property
    def me(self) -> Person | None:
        return self.standings.by_player.get(self.viewer.pk) if self.viewer else None

    @property
    def is_owner(self) -> bool:
        return self.me is not None and self.me.is_owner

    @property
    def looks_at_a_screen(self) -> bool:
        """The class's screen has the standings, so this viewer's own page is short and seldom redrawn."""
        return self.room.traits.is_around_a_screen and not (self.is_owner or self.is_on_screen)

    @property
    def is_pupil(self) -> bool:
        return self.me is not None and self.looks_at_a_screen

    @cached_property
    def own_game(self) -> Game | None:
        return deals.game_of(self.deal, self.viewer) if self.deal else None

    @property
    def is_playing(self) -> bool:
        return self.me is not None and self.own_game is not None and self.own_game.is_open

    @property
    def shows_pace(self) -> bool:
        return not (self.is_on_screen and self.is_owner) and self.is_playing

    @cached_property
    def rows(self) -> list[Row]:
        if self.shows_pace and self.own_game:
            return self.standings.at_pace(self.own_game)
        return self.standings.rows

    @cached_property
    def own_row(self) -> Row | None:
        if self.is_pupil and self.shows_pace and self.own_game:
            return self.standings.own_row_at_pace(self.own_game)
        return next((row for row in self.rows if row.person is self.me), None) if self.me else None

    @property
    def listed(self) -> list[Row]:
        if self.is_pupil:
            return [self.own_row] if self.own_row else []
        return self.rows

    @cached_property
    def ranked(self) -> list[Row]:
        return [row for row in self.rows if row.rank]

    @cached_property
    def nameable(self) -> list[Row]:
        """Those with a place whom a podium or a screen may name. Before a class, that is never the last."""
        last_rank = self.ranked[-1].rank if self.ranked else None
        if not self.room.traits.is_around_a_screen or last_rank == 1:
            return self.ranked
        return [row for row in self.ranked if row.rank != last_rank]

    @property
    def winners(self) -> Few[Row]:
        return few(self.standings.winners)

    @property
    def has_won(self) -> bool:
        return self.me is not None and any(row.person is self.me for row in self.standings.winners)

    @cached_property
    def podium(self) -> list[PodiumStep]:
        if not self.standings.is_decided:
            return []
        steps = []
        for rank in range(1, PODIUM_PLACES + 1):
            rows = [row for row in self.nameable if row.rank == rank]
            if rows:
                steps.append(PodiumStep(rank, rows[0].score, few(rows)))
        return steps

    @cached_property
    def may_see_dice(self) -> bool:
        return self.deal is not None and deals.may_see_dice(self.deal, self.own_game)

    @cached_property
    def open_to_view(self) -> list[Row]:
        """The rows whose games the viewer may open."""
        if not self.may_see_dice:
            return []
        return [row for row in self.rows if row.person and row.result and row.game and not row.game.hidden]

    @cached_property
    def best_played(self) -> Few[Row]:
        """Of the games that were played to their end and have a place, those whose decisions lost least."""
        losses = {
            row: round(row.result.lost, 2)
            for row in self.open_to_view
            if row.rank and row.result and row.result.finished
        }
        least = min(losses.values(), default=None)
        return few([row for row, lost in losses.items() if lost == least])

    @cached_property
    def pair_to_compare(self) -> list[Row]:
        """The viewer's game and the best of the others. One who did not play gets the best two."""
        return sorted(self.open_to_view, key=lambda row: row is not self.own_row)[:2]

    @cached_property
    def duel(self) -> Comparison | None:
        if self.deal is None or len(self.pair_to_compare) < 2:
            return None
        one, other = (ended_side(row.label, row.slug) for row in self.pair_to_compare)
        return Comparison(one, other, self.deal.has_same_dice)

    @cached_property
    def coach_score(self) -> int | None:
        secret = self.deal.secret if self.deal else None
        return coach_side(bytes(secret)).score if secret and self.may_see_dice else None
