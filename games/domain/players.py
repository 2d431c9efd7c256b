"""Making players, naming them, and locking them."""

from django.db import IntegrityError, transaction

from games.domain import deals, nicknames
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
        "folded_nickname": nicknames.fold(nickname),
        "masked": False,
        "name_is_doubtful": nicknames.is_doubtful(nickname),
    }
    if Player.objects.filter(pk=player.pk).exclude(**name).update(**name):
        touch_rooms(player)
    for field, value in name.items():
        setattr(player, field, value)


def has_no_way_back(player: Player) -> bool:
    """They have games, and no private link that would open them in a browser that has forgotten them."""
    return player.games.exists() and not player.links.exists()


def touch_rooms(player: Player) -> None:
    """Has the player's rooms show a change of their name at once. Call it with the player locked."""
    for room_id in player.memberships.order_by("room").values_list("room", flat=True):
        deals.touch_room(room_id)


def lock(player_id: int) -> Player:
    """The player as they are now, reserved until the transaction ends.

    Whatever changes several of a player's rows takes this lock first, so no two such changes interleave.
    """
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


def lock_both(one_id: int, other_id: int) -> tuple[Player, Player]:
    """Everyone takes two locks in the same order, so nobody can deadlock on them."""
    locked = {pk: lock(pk) for pk in sorted([one_id, other_id])}
    return locked[one_id], locked[other_id]
