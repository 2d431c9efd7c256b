"""Makes players and renames them."""

from django.db import IntegrityError, transaction

from games.domain import nicknames
from games.domain.names import folding
from games.models import Member, Player, Room


def new_player() -> Player:
    """Makes a player with a random tag and no name."""
    while True:
        try:
            with transaction.atomic():
                return Player.objects.create()
        except IntegrityError:  # The random tag is taken.
            continue


@transaction.atomic(savepoint=False)
def rename(player: Player, nickname: str) -> None:
    """Makes this the player's current nickname. It must have passed `nicknames.clean`."""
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
    """Refreshes the pages of the rooms that show the player's nickname. Call it with the player locked."""
    members = Member.objects.filter(player=player_id, left=False, name="")
    Room.objects.touch(*members.values_list("room", flat=True))
