"""What a round and a day have in common: ending their games, and who may see those until then."""

from django.db.models import Case, F, Value, When
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Deal, Game, Player, Room, Status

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
    running = deal.games.filter(status=Status.PLAYING)
    # A move that is being stored holds its game's lock. It is waited for, so it counts whole.
    ended = list(running.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    running.update(
        status=Case(When(rolls_left=0, then=Value(Status.FINISHED)), default=Value(Status.ABANDONED)),
        ended_at=Greatest("created_at", Value(deal.closes_at)),
        move=F("move") + 1,  # Any later move loses its compare-and-set.
        last_move="",
    )
    deal.closed = True
    deal.save(update_fields=["closes_at", "closed"])
    return ended


def game_of(deal: Deal, player: Player | None) -> Game | None:
    """The player's one game that counts on this deal."""
    return Game.objects.counted().filter(deal=deal, player=player).first() if player else None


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
