"""What a player has in rooms and on deals, for banning, merging, deleting and downloading."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from games.domain import deals
from games.domain.daily import spreads
from games.domain.rooms import tallies
from games.domain.table import moves
from games.models import Deal, Game, Member, Player, Room


@contextmanager
def changing(*players: Player) -> Iterator[None]:
    """Wraps a ban, its lifting, a merge or a deletion, and brings tallies and spreads up to date.

    Enter it in a transaction, with the players locked and before any of their games is changed.
    """
    ids = [player.pk for player in players]
    games = Game.objects.filter(player__in=ids, deal__isnull=False)
    open_deals = list(Deal.objects.filter(pk__in=games.values("deal"), closed=False).order_by("pk"))
    room_ids = set(Member.objects.filter(player__in=ids).values_list("room", flat=True))
    for room_id in sorted(room_ids | {deal.room_id for deal in open_deals if deal.room_id}):
        deals.touch_room(room_id)
    for deal in open_deals:
        deals.lock(deal)
        deals.close_if_overdue(deal)
    spread_before = spreads.spread_of(games)

    yield

    change = spreads.spread_of(games)
    change.subtract(spread_before)
    spreads.add(change)
    for room_id in room_ids:
        after_members_changed(room_id)


def after_members_changed(room_id: int) -> None:
    """A room lasts until its last member has left. Call it with the room locked."""
    if Member.objects.filter(room=room_id).exists():
        tallies.recount(room_id)
        return
    for deal in Deal.objects.filter(room=room_id, closed=False):
        deals.close(deal)
    Deal.objects.filter(room=room_id, games=None).delete()
    Room.objects.filter(pk=room_id).delete()


def merge(source: Player, target: Player) -> None:
    """Leaves one member in each room and one counting game on each deal.

    Call it inside `changing`, before the source's games are handed to the target.
    """
    for member in source.memberships.all():
        _merge_member(member, target)
    shared_deals = target.games.filter(deal__isnull=False, counts=True).values("deal")
    for game in source.games.filter(deal__in=shared_deals, counts=True):
        both = [game, target.games.get(deal=game.deal_id, counts=True)]
        later = max(both, key=lambda each: (each.created_at, each.pk))
        Game.objects.filter(pk=later.pk).update(counts=False)
        moves.give_up(later)


def _merge_member(member: Member, target: Player) -> None:
    """The longer standing survives, and with it the ownership of the room."""
    twin = target.memberships.filter(room=member.room_id).first()
    if twin:
        member, later = sorted([member, twin], key=lambda each: each.pk)
        member.plays = member.plays or later.plays
        later.delete()
    member.player = target
    member.save(update_fields=["player", "plays"])


def forget(player: Player) -> None:
    """Call it inside `changing`, also for a banned player, whose own row stays."""
    player.memberships.all().delete()


def export(player: Player) -> dict[str, Any]:
    """The keys that a player's download gains. Call it before their games are read."""
    deals.close_overdue(Deal.objects.filter(games__player=player))
    rooms = [
        {
            "code": member.room.code,
            "name": member.room.public_name,
            "joined_at": member.joined_at,
            "wins": member.wins,
            "total": member.total,
            "rounds": member.rounds,
        }
        for member in player.memberships.select_related("room").order_by("pk")
    ]
    return {"rooms": rooms}


def export_game(game: Game) -> dict[str, Any]:
    """The keys that a game of the download gains. Select its `deal__room` and `rival` with it."""
    deal = game.deal
    return {
        "room": deal.room.code if deal and deal.room else None,
        "round": deal.number if deal else None,
        "day": deal.day if deal else None,
        "counts": game.counts,
        "rival": game.rival.slug if game.rival else None,
    }
