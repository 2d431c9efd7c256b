"""What a player has in rooms and on deals, for banning, merging, deleting and downloading."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db.models import F

from games.domain import deals
from games.domain.daily import days, spreads
from games.domain.rooms import doubles, membership, schedule
from games.domain.table import moves, races
from games.models import Deal, Game, Member, Player, Result, Room, SeasonPlace, Status
from games.rules.basics import Basics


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
        membership.after_change(room)


def merge(source: Player, target: Player) -> None:
    """Leaves one counting game on each deal and one member in each room.

    Call it inside `changing`, before the source's games are handed to the target.
    """
    targets = Game.objects.counted().filter(player=target, deal__isnull=False)
    set_aside = [
        max(game, targets.get(deal=game.deal_id), key=_lag)
        for game in Game.objects.counted().filter(player=source, deal__in=targets.values("deal"))
    ]
    for game in set_aside:
        Game.objects.filter(pk=game.pk).update(counts=False)
        moves.give_up(game)
    doubles.merge(source, target, set_aside)


def _lag(game: Game) -> tuple[int, datetime, int]:
    """The game that got further counts, and of two that got as far, the one that got there first."""
    return game.rolls_left, game.rolls.latest("number").created_at, game.pk


def forget(player: Player) -> None:
    """Their results stay, and lead to nobody. Call it inside `changing`, before their games are deleted."""
    for game in player.games.filter(status=Status.PLAYING, deal__room__isnull=False):
        moves.give_up(game)
    members = Member.objects.filter(pk__in=list(player.memberships.values_list("pk", flat=True)))
    members.update(player=None)
    membership.let_go(members)


def export(player: Player) -> dict[str, Any]:
    """The keys that a player's download gains. Call it before their games are read."""
    days.close_overdue()
    for room in Room.objects.filter(members__player=player):
        schedule.last_round(room)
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
        "owner": member.is_owner,
        "wins": member.wins,
        "total": member.total,
        "rounds": member.rounds,
        "results": list(results.values("points", "finished", "struck", number=F("round__number"))),
        "seasons": list(places.values("place", "total", "wins", number=F("season__number"))),
    }


def export_game(game: Game) -> dict[str, Any]:
    """The keys that a game of the download gains. Select its `deal__room` and `rival` with it."""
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
