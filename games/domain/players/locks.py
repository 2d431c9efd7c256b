"""Reserving a player for a transaction. docs/design.md gives the order of all locks."""

from games.models import Player


def lock_player(player_id: int) -> Player:
    """The player as they are now, reserved until the transaction ends.

    Whatever changes several of a player's rows takes this lock first, so no two such changes interleave.
    """
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


def lock_both(one_id: int, other_id: int) -> tuple[Player, Player]:
    """Everyone takes two locks in the same order, so nobody can deadlock on them."""
    locked = {pk: lock_player(pk) for pk in sorted([one_id, other_id])}
    return locked[one_id], locked[other_id]
