"""The page of one round: its results, and its games side by side."""

from dataclasses import dataclass
from functools import cached_property

from games.display.coach.comparison import Comparison, coach_side, ended_side
from games.display.rooms import publicity
from games.display.rooms.round import ShortList, ShownRound, shortened
from games.display.rooms.standings import Row
from games.display.rooms.visit import Visit
from games.domain import deals
from games.models import Deal


@dataclass
class RoundPage:
    visit: Visit
    deal: Deal

    @cached_property
    def round(self) -> ShownRound:
        return self.visit.round if self.deal == self.visit.latest else self.visit.round_of(self.deal)

    @cached_property
    def may_see_dice(self) -> bool:
        """Whether the page may show dice. In an open round, all on this device must have finished."""
        if not self.deal.is_sealed:
            return True
        to_play = any(person.is_mine for person in self.round.standings.without_result)
        own_games = (deals.game_of(self.deal, player) for player in self.visit.players)
        return not to_play and any(deals.may_see_dice(self.deal, game) for game in own_games)

    @cached_property
    def open_to_view(self) -> list[Row]:
        """The rows whose games the visitor may open."""
        rows = self.round.rows if self.may_see_dice else []
        return [row for row in rows if row.person and row.result and row.game and not row.game.hidden]

    @cached_property
    def best_played(self) -> ShortList[Row]:
        """Those whose decisions lost least, of the games that were played to their end and have a place."""
        rows = self.open_to_view if self.visit.sees_everything else []
        losses = {
            row: round(row.result.lost, 2) for row in rows if row.rank and row.result and row.result.finished
        }
        least = min(losses.values(), default=None)
        return shortened([row for row, lost in losses.items() if lost == least])

    @cached_property
    def pair_to_compare(self) -> list[Row]:
        """The visitor's game and the best of the others. Someone who did not play gets the best two."""
        return sorted(self.open_to_view, key=lambda row: not publicity.is_mine(row))[:2]

    @cached_property
    def duel(self) -> Comparison | None:
        if len(self.pair_to_compare) < 2:
            return None
        one, other = (ended_side(row.label, row.slug) for row in self.pair_to_compare)
        return Comparison(one, other, self.deal.has_same_dice)

    @cached_property
    def coach_score(self) -> int | None:
        secret = self.deal.secret
        return coach_side(bytes(secret)).score if secret and self.may_see_dice else None
