"""Making players and naming them."""

from django.db import IntegrityError, transaction

from games.domain import nicknames
from games.domain.names import folding
from games.models import Member, Player, Room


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
        touch_rooms(player.pk)
    for field, value in name.items():
        setattr(player, field, value)


def touch_rooms(player_id: int) -> None:
    """Tells the polls of the player's rooms that there is news. Call it with the player locked."""
    Room.objects.touch(*Member.objects.filter(player=player_id, left=False).values_list("room", flat=True))
