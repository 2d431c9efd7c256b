"""What a table shows of the room that its game is played in."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import pairwise

from django.utils.translation import gettext as _

from games.display.names import isolated
from games.display.ordinals import ordinal
from games.display.rooms.round import ShownRound, deadline_of
from games.display.rooms.standings import Row
from games.display.rooms.visit import Visit
from games.models import Game, Member

FIRST_ROWS = 3
SMALL_ROOM = 6


@dataclass
class AtTable:
    """What the table of a game in a room shows about that room.

    It reads the room only when a property needs it, and a pupil's running game needs none that do.
    """

    game: Game
    member: Member
    visit: Visit

    @property
    def is_pupil(self) -> bool:
        """Whether the standings are on a wall, so that this table shows only its game and the clock."""
        return self.visit.room.traits.has_projector

    @property
    def poll_seconds(self) -> int:
        """The seconds between the table's polls. In a running game, each move restarts the wait."""
        if not self.game.is_open:
            return 2
        return 10 if self.is_pupil else 5

    @property
    def deadline(self) -> datetime | None:
        deal = self.game.deal
        return None if deal and deal.decided and not self.game.is_open else deadline_of(deal)

    @cached_property
    def round(self) -> ShownRound:
        """The round of this game, which after its end need not be the room's latest."""
        is_latest = self.game.deal == self.visit.latest
        return self.visit.round if is_latest else self.visit.round_of(self.game.deal)

    @cached_property
    def _all_rows(self) -> list[Row]:
        standings = self.round.standings
        return standings.at_pace(self.game) if self.game.is_open else standings.rows

    @cached_property
    def own_row(self) -> Row | None:
        return next((row for row in self._all_rows if row.game and row.game.pk == self.game.pk), None)

    @property
    def has_won(self) -> bool:
        return self.own_row in self.round.standings.winners

    @cached_property
    def rows(self) -> list[Row]:
        """All rows of a small room. Of a larger one the first three, the player and whoever is nearest."""
        rows = self._all_rows
        if len(rows) <= SMALL_ROOM:
            return rows
        return rows[:FIRST_ROWS] + [row for row in rows[FIRST_ROWS:] if row in (self.own_row, self.nearest)]

    @cached_property
    def rows_after_gaps(self) -> list[Row]:
        """The shown rows that come directly after a row that is left out."""
        return [row for above, row in pairwise(self._all_rows) if row in self.rows and above not in self.rows]

    @cached_property
    def nearest(self) -> Row | None:
        """The row whose score is closest. Of one ahead and one as far behind, it is the one ahead."""
        own = self.own_row
        if own is None or own.is_struck:
            return None
        others = [row for row in self._all_rows if row.rank and row is not own]
        return min(others, key=lambda row: abs(row.score - own.score), default=None)

    @property
    def place(self) -> str:
        own = self.own_row
        if own is None or own.rank is None:
            return ""
        placed = sum(row.has_played for row in self._all_rows)
        return _("%(rank)s of %(all)s") % {"rank": ordinal(own.rank), "all": placed}

    @property
    def gap(self) -> str:
        """How far the player is from whoever is nearest."""
        own, nearest = self.own_row, self.nearest
        if own is None or nearest is None:
            return ""
        if own.score > nearest.score:
            words = _("%(gap)d ahead of %(name)s")
        elif own.score < nearest.score:
            words = _("%(gap)d behind %(name)s")
        else:
            words = _("level with %(name)s")
        return words % {"gap": abs(own.score - nearest.score), "name": isolated(nearest.label)}
