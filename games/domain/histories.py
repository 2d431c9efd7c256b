"""What a player has in rooms and on deals, for banning, merging, deleting and downloading."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F

from games.domain import deals, steps
from games.domain.daily import days, spreads
from games.domain.players import locks
from games.domain.rooms import doubles, going, schedule
from games.domain.table import moves, races
from games.models import Deal, Game, Member, Player, Result, Room, SeasonPlace
from games.models.rooms import numbered
from games.rules.basics import Basics

ROOMS_AT_ONCE = 5
"""How many rooms a player who deletes their data leaves in one transaction."""


def catch_up(*player_ids: int) -> None:
    """Does what is overdue in the players' rooms, in short steps. Call it before `changing`'s transaction."""
    schedule.catch_up(Room.objects.filter(members__player__in=player_ids).distinct())


@contextmanager
def changing(*players: Player) -> Iterator[None]:
    """Wraps a ban, its lifting, a merge or a deletion, and brings the players' rooms and days up to date.

    Enter it in a transaction, with the players locked and before any of their games is changed.
    """
    ids = [player.pk for player in players]
    games = Game.objects.filter(player__in=ids, deal__isnull=False)
    open_deals = list(Deal.objects.filter(pk__in=games.values("deal"), closed=False).order_by("pk"))
    room_ids = set(Member.objects.filter(player__in=ids).values_list("room", flat=True))
    room_ids.update(deal.room_id for deal in open_deals if deal.room_id)
    Room.objects.touch(*room_ids)
    rooms = list(Room.objects.filter(pk__in=room_ids))
    for room in rooms:
        schedule.last_round(room)
    for deal in open_deals:
        deals.lock(deal)
        if deal.is_overdue:
            days.close(deal)
    spread_before = spreads.spread_of(games)
    yield
    change = spreads.spread_of(games)
    change.subtract(spread_before)
    spreads.add(change)
    for room in rooms:
        going.after_change(room)


def merge(source: Player, target: Player) -> None:
    """Leaves one counting game on each deal and one member in each room.

    Call it inside `changing`, before the source's games are handed to the target.
    """
    doubles.carry_removals(source, target)
    targets = Game.objects.counted().filter(player=target, deal__isnull=False)
    set_aside = [
        max(game, targets.get(deal=game.deal_id), key=deals.how_far_behind)
        for game in Game.objects.counted().filter(player=source, deal__in=targets.values("deal"))
    ]
    for game in set_aside:
        Game.objects.filter(pk=game.pk).update(counts=False)
        moves.give_up(game)
    doubles.merge(source, target, set_aside)


def leave_most_rooms(player: Player) -> None:
    """Takes a player who is deleting their data out of all but their last few rooms, in short steps.

    Call it outside a transaction. `forget` does the rest.
    """
    catch_up(player.pk)
    room_ids = list(player.memberships.order_by("room").values_list("room", flat=True)[ROOMS_AT_ONCE:])
    for ids in steps.batches(room_ids, ROOMS_AT_ONCE):
        with transaction.atomic():
            locks.lock_player(player.pk)
            for room in Room.objects.filter(pk__in=ids).select_for_update(no_key=True).order_by("pk"):
                schedule.last_round(room)
                going.forget(room, player)
                going.after_change(room)
    if room_ids:
        steps.give_way()


def forget(player: Player) -> None:
    """Takes the player out of their rooms. Call it inside `changing`, before their games are deleted."""
    for room in Room.objects.filter(members__player=player):
        going.forget(room, player)


def export(player: Player) -> dict[str, Any]:
    """Returns the player's rooms and races, for their download.

    It closes overdue deals, which can end games, so call it before reading the player's games.
    """
    days.close_overdue()
    catch_up(player.pk)
    members = player.memberships.select_related("room").order_by("pk")
    return {"rooms": [_room(member) for member in members], "races": races.export(player)}


def _room(member: Member) -> dict[str, Any]:
    results = Result.objects.filter(member=member).order_by("round__number")
    places = SeasonPlace.objects.filter(member=member).order_by("season__number")
    return {
        "code": member.room.code,
        "name": "" if member.left else member.room.public_name,
        "joined_at": member.joined_at,
        "left": member.left,
        "removed": member.removed,
        "my_name": numbered(member.name, member.number) or None,
        "here_until": member.here_until,
        "claims_to_be_a_member": member.claims_id is not None,
        "owner": member.is_owner,
        "wins": member.wins,
        "total": member.total,
        "rounds": member.rounds,
        "results": list(results.values("points", "finished", "struck", number=F("round__number"))),
        "seasons": list(places.values("place", "total", "wins", number=F("season__number"))),
    }


def export_game(game: Game) -> dict[str, Any]:
    """Returns what the download says of a game's room, day, rival and tips.

    Load the game with `select_related("deal__room", "rival")`.
    """
    deal = game.deal
    return {
        "room": deal.room.code if deal and deal.room else None,
        "round": deal.number if deal else None,
        "day": deal.day if deal else None,
        "counts": game.counts,
        "rival": game.rival.slug if game.rival else None,
        "tells_rival": game.tells_rival,
        "untaught": [basic.name for basic in Basics(game.untaught)],
    }
