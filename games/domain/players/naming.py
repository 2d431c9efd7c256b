"""Making players and naming them."""

from django.db import IntegrityError, transaction

from games.domain import deals, nicknames
from games.domain.names import folding
from games.models import Player


def new_player() -> Player:
    while True:
        try:
            with transaction.atomic():
                return Player.objects.create()
        except IntegrityError:  # The random tag is taken.
            continue


@transaction.atomic(savepoint=False)
def rename(player: Player, nickname: str) -> None:
    """Makes a nickname that `nicknames.clean` has passed the player's current one."""
    name = {
        "nickname": nickname,
        "folded_nickname": folding.fold(nickname),
        "masked": False,
        "name_is_doubtful": nicknames.is_doubtful(nickname),
    }
    if Player.objects.filter(pk=player.pk).exclude(**name).update(**name):
        touch_rooms(player)
    for field, value in name.items():
        setattr(player, field, value)


def touch_rooms(player: Player) -> None:
    """Has the player's rooms show a change of their name at once. Call it with the player locked."""
    for room_id in player.memberships.order_by("room").values_list("room", flat=True):
        deals.touch_room(room_id)
