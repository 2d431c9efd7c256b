"""What a round and a day have in common: ending their games, and who may see those until then."""

from datetime import datetime

from django.utils import timezone

from games.domain import early_endings
from games.models import Deal, Game, Player, Room

WAITING, PLAYING, DONE = "waiting", "playing", "done"
"""How far a player is with a deal."""


def lock(deal: Deal) -> None:
    """Brings the deal up to date, and keeps it from closing until the transaction ends."""
    if deal.room_id:
        Room.objects.touch(deal.room_id)
    deal.refresh_from_db(
        fields=["closed", "closes_at"], from_queryset=Deal.objects.select_for_update(no_key=True)
    )


def close(deal: Deal) -> list[int]:
    """Ends the games under way where they stand, and gives their ids. Call it with the deal locked.

    They are dated now or at the deadline, whichever came first.
    """
    deal.closes_at = min(deal.closes_at, timezone.now())
    ended = early_endings.end_where_they_stand(deal.games.all(), deal.closes_at)
    deal.closed = True
    deal.save(update_fields=["closes_at", "closed"])
    return ended


def game_of(deal: Deal, player: Player | None) -> Game | None:
    """The player's one game that counts on this deal."""
    return Game.objects.counted().filter(deal=deal, player=player).first() if player else None


def how_far_behind(game: Game) -> tuple[int, datetime, int]:
    """Returns a key by which, of one person's two games on a deal, the one that does not count is greater.

    The game that got further counts. Of two that got as far, the one that got there first does.
    """
    return game.rolls_left, game.rolls.latest("number").created_at, game.pk


def may_see_dice(deal: Deal, own_game: Game | None) -> bool:
    """Whether the player of `own_game` may see the finished games on this deal, and the coach's."""
    return not deal.is_sealed or (own_game is not None and own_game.is_finished)


def may_see(game: Game, player: Player | None) -> bool:
    """Whether a visitor may see any game at all, with or without a deal."""
    if game.is_public or (player is not None and game.player_id == player.pk):
        return True
    if game.deal is None or game.hidden or game.player.banned:
        return False
    return game.is_finished and game.counts and may_see_dice(game.deal, game_of(game.deal, player))
