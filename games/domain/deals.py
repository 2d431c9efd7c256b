"""Closing a deal, and who may see its games until then."""

from django.db import transaction
from django.db.models import Case, F, QuerySet, Value, When
from django.db.models.functions import Greatest
from django.utils import timezone

from games.domain.daily import spreads
from games.domain.rooms import tallies
from games.models import Deal, Game, Player, Room, Status


def touch_room(room_id: int | None) -> None:
    """Tells the room's polls that there is news. It also locks the room until the transaction ends."""
    if room_id:
        Room.objects.filter(pk=room_id).update(version=F("version") + 1)


def lock(deal: Deal) -> None:
    """Brings the deal up to date, and keeps it from closing until the transaction ends."""
    touch_room(deal.room_id)
    deal.refresh_from_db(from_queryset=Deal.objects.select_for_update(no_key=True))


@transaction.atomic
def close(deal: Deal) -> None:
    """Ends the games under way where they stand, dated now or at the deadline, whichever came first."""
    lock(deal)
    if deal.closed:
        return
    deal.closes_at = min(deal.closes_at, timezone.now())
    running = deal.games.filter(status=Status.PLAYING)
    # A move that is being stored holds its game's lock. It is waited for, so it counts whole.
    locked = running.select_for_update(no_key=True).order_by("pk")
    last_rolls = [pk for pk, rolls_left in locked.values_list("pk", "rolls_left") if not rolls_left]
    running.update(
        status=Case(When(rolls_left=0, then=Value(Status.FINISHED)), default=Value(Status.ABANDONED)),
        ended_at=Greatest("created_at", Value(deal.closes_at)),
        move=F("move") + 1,  # Any later move loses its compare-and-set.
        last_move="",
    )
    spreads.add(spreads.spread_of(Game.objects.filter(pk__in=last_rolls)))
    deal.closed = True
    deal.save(update_fields=["closes_at", "closed"])
    if deal.room_id:
        tallies.recount(deal.room_id)


def close_if_overdue(deal: Deal) -> None:
    """Whatever reads a deal calls this first, so nothing waits for a job in the background."""
    if deal.is_overdue:
        close(deal)


def close_overdue(deals: QuerySet[Deal]) -> None:
    for deal in deals.filter(closed=False, closes_at__lte=timezone.now()):
        close(deal)


def close_overdue_deal(game: Game) -> None:
    """Reads the game's deal and room, if it has them. If the deal is past its deadline, it ends the game."""
    if game.deal_id and not Game.deal.is_cached(game):
        game.deal = Deal.objects.select_related("room").get(pk=game.deal_id)
    if game.deal:
        close_if_overdue(game.deal)
        if game.deal.closed and game.is_open:  # It has closed since the game was read.
            game.refresh_from_db()


def game_of(deal: Deal, player: Player | None) -> Game | None:
    """The player's one game that counts on this deal."""
    return deal.games.filter(player=player, counts=True).first() if player else None


def may_see_dice(deal: Deal, player: Player | None) -> bool:
    """Whether the player may see the finished games on this deal, and the coach's."""
    if deal.closed:
        return True
    own = game_of(deal, player)
    return own is not None and own.is_finished


def may_see(game: Game, player: Player | None) -> bool:
    """Whether a visitor may see any game at all, with or without a deal."""
    if game.is_public or (player is not None and game.player_id == player.pk):
        return True
    if game.deal is None or game.hidden or game.player.banned:
        return False
    return game.is_finished and game.counts and may_see_dice(game.deal, player)
