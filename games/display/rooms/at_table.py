"""What the table shows of the room that its game is played in."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from games.display.rooms.room import ShownRoom
from games.display.rooms.standings import Row
from games.domain.rooms import rounds
from games.models import Game, Player

FIRST_ROWS = 3
SMALL_ROOM = 6


@dataclass
class Race:
    game: Game
    round: ShownRoom

    @cached_property
    def latest(self) -> ShownRoom:
        """The room as it is now, which may be a round further on."""
        if self.round.is_open:
            return self.round
        latest = ShownRoom(self.round.room, rounds.last_round(self.round.room), self.round.viewer)
        latest.people = self.round.people
        return latest

    @cached_property
    def rows(self) -> list[Row]:
        """All of a small room. Of a larger one the first three, the viewer and their nearest rival."""
        rows = self.round.rows
        if len(rows) <= SMALL_ROOM:
            return rows
        return rows[:FIRST_ROWS] + [
            row for row in rows[FIRST_ROWS:] if row in (self.round.own_row, self.nearest)
        ]

    @cached_property
    def rows_after_gaps(self) -> list[Row]:
        """Those of `rows` that follow a member who is left out."""
        pairs = pairwise(self.round.rows)
        return [row for above, row in pairs if row in self.rows and above not in self.rows]

    @property
    def has_duel(self) -> bool:
        """In a class the best game keeps changing, so the duel waits for the result."""
        is_final = self.round.is_decided or len(self.round.rows) <= SMALL_ROOM
        return not self.game.is_open and is_final and self.round.duel is not None

    @cached_property
    def nearest(self) -> Row | None:
        """The rival with the closest score. Of one ahead and one as far behind, it is the one ahead."""
        own = self.round.own_row
        if own is None:
            return None
        others = [row for row in self.round.begun if row is not own]
        return min(others, key=lambda row: abs(row.score - own.score), default=None)

    @property
    def lead(self) -> int:
        """Over the nearest rival. It is negative for a player who is behind."""
        own = self.round.own_row
        return own.score - self.nearest.score if own and self.nearest else 0

    @property
    def gap(self) -> int:
        return abs(self.lead)


def race_of(game: Game) -> Race | None:
    """For the game's own player. There is none once they have left the room, or while it is shut."""
    deal = game.deal
    if deal is None or deal.room is None or deal.room.shut or not game.counts:
        return None
    shown = ShownRoom(deal.room, deal, Player(pk=game.player_id))
    shown.own_game = game
    return Race(game, shown) if shown.me else None
