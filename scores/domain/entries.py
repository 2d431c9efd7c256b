"""Entering a game on the boards."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.domain.players import locks
from games.domain.refusals import Moderated, Refusal
from games.domain.table import moves
from games.models import Game, Player
from scores.boards import derived
from scores.domain.days import counted_day
from scores.domain.flags import flags_for
from scores.models import Entry
from scores.models.periods import starts_of


@transaction.atomic
def enter(game: Game) -> Entry:
    """The game's entry, made now unless it has one. A last figure that is still on offer is passed up.

    Raises a `Refusal` for a game that cannot be entered.
    """
    player = locks.lock_player(game.player_id)
    game.refresh_from_db(from_queryset=Game.objects.select_related("entry"))
    if hasattr(game, "entry"):
        return game.entry
    _refuse_unless_enterable(game, player)
    if game.is_open:
        moves.give_up(game)
    entry = Entry(game=game, player=player, points=game.score, **starts_of(counted_day(game)))
    derived.add(entry, list(flags_for(game)))
    return entry


def _refuse_unless_enterable(game: Game, player: Player) -> None:
    if not game.is_ranked:
        raise Refusal(_("Only a ranked game can be entered."))
    if game.rolls_left:
        raise Refusal(_("Only a game with all 20 rolls played can be entered."))
    if player.banned:
        raise Moderated(_("A moderator has banned you from the leaderboard, so this game cannot be entered."))
    if game.hidden:
        raise Moderated(_("A moderator has hidden this game, so it cannot be entered."))
