"""Making players, and locking them."""

from django.db import IntegrityError, transaction

from games.models import Player


def new_player() -> Player:
    while True:
        try:
            with transaction.atomic():
                return Player.objects.create()
        except IntegrityError:  # The random tag is taken.
            continue


def lock(player_id: int) -> Player:
    """The player as they are now, reserved until the transaction ends.

    Whatever changes several of a player's rows takes this lock first, so no two such changes interleave.
    """
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


def lock_both(one_id: int, other_id: int) -> tuple[Player, Player]:
    """Everyone takes two locks in the same order, so nobody can deadlock on them."""
    locked = {pk: lock(pk) for pk in sorted([one_id, other_id])}
    return locked[one_id], locked[other_id]
