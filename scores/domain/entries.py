"""Enters a game on the boards, and says which games may be entered."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.domain.players import locks
from games.domain.refusals import Moderated, Refusal
from games.domain.table import moves
from games.models import Game, Mode, Status
from scores.boards import derived
from scores.domain.days import counted_day
from scores.domain.flags import flags_for
from scores.models import Entry
from scores.models.periods import starts_of


@transaction.atomic
def enter(game: Game) -> Entry:
    """Enters the game and returns its entry. A game that has been entered before keeps the entry it has.

    If a figure from the last roll is still on offer, it is passed up. Raises a `Refusal` if the game cannot
    be entered.
    """
    player = locks.lock_player(game.player_id)
    game.refresh_from_db(from_queryset=Game.objects.select_related("entry"))
    if hasattr(game, "entry"):
        return game.entry
    game.player = player
    refusal = _refusal_of(game)
    if refusal:
        raise refusal
    if game.is_open:
        moves.give_up(game)
    entry = Entry(game=game, player=player, points=game.score, **starts_of(counted_day(game)))
    derived.add(entry, list(flags_for(game)))
    return entry


def can_enter(game: Game) -> bool:
    """Whether the game may be entered, and has not been yet."""
    return _refusal_of(game) is None and not hasattr(game, "entry")


def unentered(games: QuerySet[Game]) -> QuerySet[Game]:
    """Narrows these games to the finished ones that could still be entered.

    Unlike `can_enter`, it does not check whether their player is banned.
    """
    return games.filter(status=Status.FINISHED, mode=Mode.RANKED, hidden=False, entry=None)


def _refusal_of(game: Game) -> Refusal | None:
    if not game.is_ranked:
        return Refusal(_("Only a ranked game can be entered."))
    if game.rolls_left:
        return Refusal(_("Only a game with all 20 rolls played can be entered."))
    if game.player.banned:
        return Moderated(
            _("A moderator has banned you from the leaderboard, so this game cannot be entered.")
        )
    if game.hidden:
        return Moderated(_("A moderator has hidden this game, so it cannot be entered."))
    return None
