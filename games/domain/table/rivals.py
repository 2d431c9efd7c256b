"""A rival: an ended game that a player races, on dice of their own."""

import re

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.domain import deals
from games.domain.refusals import Refusal
from games.models import Game, Mode, Player, Status

GAME_ID = re.compile(r"[0-9a-z]{1,32}")


class NoSuchRival(Refusal):
    """The game cannot be raced. Every cause gets this one answer, which hides whether the game exists."""

    status = 404

    def __init__(self) -> None:
        super().__init__(
            _("That game cannot be raced: it is gone, private or not over yet. You can play without it.")
        )


def named(slug: str, player: Player) -> Game | None:
    """Returns the game with this id, or None for "". Raises `NoSuchRival` unless the player may race it."""
    if not slug:
        return None
    rival = Game.objects.filter(slug=slug).first() if GAME_ID.fullmatch(slug) else None
    if not rival or not may_race(rival, player):
        raise NoSuchRival
    return rival


def may_race(rival: Game, player: Player | None) -> bool:
    """Says whether the player may race a game. The table asks at every move, so a hidden rival just goes."""
    if rival.is_open or rival.hidden:
        return False
    # Most rivals are the player's own best, and this way a move need not read whether they are banned.
    is_own = player is not None and rival.player_id == player.pk
    return is_own or deals.may_see(rival, player)


def best_games(player_id: int) -> QuerySet[Game]:
    """The player's finished ranked games, from the best down."""
    finished = Game.objects.filter(player=player_id, mode=Mode.RANKED, status=Status.FINISHED, hidden=False)
    return finished.order_by("-score", "-id")


def take_on(game: Game, rival: Game) -> None:
    """Gives a game under way another rival. Pace goes roll by roll, so a race can begin at any roll.

    A game against an opponent stays as it is, or a losing player could swap theirs and keep the run.
    """
    under_way = Game.objects.filter(pk=game.pk, status=Status.PLAYING, opponent="")
    under_way.exclude(rival=rival).update(rival=rival, tells_rival=False)
