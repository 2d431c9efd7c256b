"""Locks players for a transaction. docs/design.md gives the order in which all locks are taken."""

from games.models import Player


def lock_player(player_id: int) -> Player:
    """Locks the player until the transaction ends, and returns them as they are now.

    Anything that changes several of a player's rows takes this lock first, so two such changes never overlap.
    """
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


def lock_both(one_id: int, other_id: int) -> tuple[Player, Player]:
    """Locks two players and returns them. The lower id is always locked first, which prevents a deadlock."""
    locked = {pk: lock_player(pk) for pk in sorted([one_id, other_id])}
    return locked[one_id], locked[other_id]
