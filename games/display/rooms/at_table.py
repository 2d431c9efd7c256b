"""What the table shows of the room that its game is played in."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from django.utils.translation import gettext as _

from games.display.names import isolated
from games.display.ordinals import ordinal
from games.display.rooms import standings, titles
from games.display.rooms.round import ShownRound
from games.display.rooms.standings import Row, Standings
from games.models import Deal, Game, Room

FIRST_ROWS = 3
SMALL_ROOM = 6


@dataclass
class AtTable:
    game: Game
    round: ShownRound

    @property
    def title(self) -> str:
        return titles.title_of(self.round.room, self.round.standings.people)

    @cached_property
    def rows(self) -> list[Row]:
        """All of a small room. Of a larger one the first three, the viewer and whoever is nearest."""
        rows = self.round.rows
        if len(rows) <= SMALL_ROOM:
            return rows
        near = (self.round.own_row, self.nearest)
        return rows[:FIRST_ROWS] + [row for row in rows[FIRST_ROWS:] if row in near]

    @cached_property
    def rows_after_gaps(self) -> list[Row]:
        """Those of `rows` that follow a member who is left out."""
        pairs = pairwise(self.round.rows)
        return [row for above, row in pairs if row in self.rows and above not in self.rows]

    @cached_property
    def nearest(self) -> Row | None:
        """Whose score is closest. Of one ahead and one as far behind, it is the one ahead."""
        own = self.round.own_row
        if own is None or own.is_struck:
            return None
        others = [row for row in self.round.ranked if row is not own]
        return min(others, key=lambda row: abs(row.score - own.score), default=None)

    @property
    def place(self) -> str:
        own = self.round.own_row
        if own is None or own.rank is None:
            return ""
        others = self.round.standings.placed_besides(own.person)
        return _("%(rank)s of %(all)s") % {"rank": ordinal(own.rank), "all": len(others) + 1}

    @property
    def gap(self) -> str:
        """To whoever is nearest."""
        own, nearest = self.round.own_row, self.nearest
        if own is None or nearest is None:
            return ""
        if own.score > nearest.score:
            words = _("%(gap)d ahead of %(name)s")
        elif own.score < nearest.score:
            words = _("%(gap)d behind %(name)s")
        else:
            words = _("level with %(name)s")
        return words % {"gap": abs(own.score - nearest.score), "name": isolated(nearest.label)}

    @property
    def poll_seconds(self) -> int:
        """How long a player must think before their table asks for news."""
        return 10 if self.round.is_pupil else 5


def at_table_of(game: Game) -> AtTable | None:
    """For the game's own player. There is none once they have left the room, or while it is shut."""
    deal = game.deal
    if deal is None or deal.room is None or deal.room.shut or not game.counts:
        return None
    shown = ShownRound(deal.room, deal, game.player, _standings_for(game, deal.room, deal))
    shown.own_game = game
    return AtTable(game, shown) if shown.me else None


def _standings_for(game: Game, room: Room, deal: Deal) -> Standings:
    """A class's phones share a reading. It may lag behind the others' games, but not this one's end."""
    if not room.traits.is_around_a_screen:
        return standings.read(room, deal)
    shared = standings.read_lately(room, deal)
    own_row = shared.row_of(game.player_id)
    if own_row and (game.is_open or own_row.result):
        return shared
    return standings.read_to_share(room, deal)
