"""Stores each room's owner, and the results of the games of those who are its members."""

from collections import defaultdict
from itertools import zip_longest
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

from games.rules import strategy
from games.rules.figures import Figure
from games.rules.position import Accept, Hold, Position


def store_owners(apps: Apps, schema_editor: object) -> None:
    """The member of longest standing who is not banned. Only an owner can be one who does not play."""
    Member = apps.get_model("games", "Member")
    for room_id in apps.get_model("games", "Room").objects.values_list("pk", flat=True):
        owner = Member.objects.filter(room=room_id).order_by("player__banned", "pk").first()
        if owner:
            Member.objects.filter(pk=owner.pk).update(is_owner=True)
    Member.objects.filter(is_owner=False).update(plays=True)


def store_results(apps: Apps, schema_editor: object) -> None:
    """Rooms show no game of anyone else, and no place may change."""
    Game, Result, Roll = (apps.get_model("games", name) for name in ("Game", "Result", "Roll"))
    members = apps.get_model("games", "Member").objects.filter(player__banned=False)
    for member_id, room_id, player_id in list(members.values_list("pk", "room", "player")):
        games = Game.objects.filter(player=player_id, deal__room=room_id, counts=True).exclude(
            status="playing"
        )
        rolls = defaultdict(list)
        columns = ("game", "number", "dice", "held", "accepted__figure")
        for game_id, *roll in Roll.objects.filter(game__in=games).order_by("number").values_list(*columns):
            rolls[game_id].append(roll)
        Result.objects.bulk_create(
            Result(
                round_id=game.deal_id,
                member_id=member_id,
                game_id=game.pk,
                points=game.score,
                lost=lost_in(rolls[game.pk]),
                finished=game.status == "finished",
            )
            for game in games
        )


def lost_in(rolls: list[list[Any]]) -> float:
    lost = 0.0
    for (number, dice, _held, figure), following in zip_longest(rolls, rolls[1:]):
        position = Position(dice, 20 - number)
        if figure:
            lost += strategy.loss(position, Accept(Figure(figure)))
        elif following:
            lost += strategy.loss(position, Hold(frozenset(following[2])))
        elif not position.rolls_left:
            lost += strategy.loss(position, None)
    return lost


class Migration(migrations.Migration):
    dependencies = [("games", "0009_results_and_seasons")]

    operations = [migrations.RunPython(store_owners), migrations.RunPython(store_results)]
