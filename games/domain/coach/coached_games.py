"""Which games the coach may speak of."""

from django.db.models import QuerySet

from games.models import Game, Player, Status

GAMES_SEARCHED = 200
"""How far back to look for finished games, so that the cost does not grow with a player's history."""


def may_be_advised_on(game: Game) -> bool:
    """Whether the game has ended, and the coach may comment on it.

    A game that a merge has set aside must wait until its deal closes, because the player's game that counts
    may still be running on the same dice.
    """
    return not game.is_open and (game.counts or not game.is_sealed)


def may_be_reviewed(game: Game) -> bool:
    """Whether the coach may say what was best at each roll, in the review or in the trainer."""
    return game.is_finished and may_be_advised_on(game)


def latest_finished(player: Player) -> QuerySet[Game]:
    """Returns the player's recent finished games that count, the newest first."""
    recent = player.games.order_by("-id").values("pk")[:GAMES_SEARCHED]
    return Game.objects.counted().filter(pk__in=recent, status=Status.FINISHED).order_by("-id")
