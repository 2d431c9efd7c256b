"""A player's rooms, for the home page and the page of rooms."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Subquery
from django.utils import timezone

from games.models import Deal, Game, Player, Room, Status


class OwnRoom(NamedTuple):
    room: Room
    is_waiting: bool
    """A round is open in which the player has yet to begin, or to finish."""


def own_rooms(player: Player | None) -> list[OwnRoom]:
    """Those with a round waiting come first, and then those joined last."""
    if player is None or player.banned:
        return []
    open_round = Deal.objects.filter(room=OuterRef("room"), closed=False, closes_at__gt=timezone.now())
    own_game = Game.objects.filter(player=player, deal=OuterRef("open_round"), counts=True)
    members = (
        player.memberships.select_related("room")
        .annotate(open_round=Subquery(open_round.values("pk")))
        .annotate(is_done=Exists(own_game.exclude(status=Status.PLAYING)))
        .order_by("-pk")
    )
    listed = []
    for member in members:
        can_play = member.open_round is not None and not member.room.shut
        only_runs_it = member.room.owner_starts and not member.plays
        listed.append(OwnRoom(member.room, can_play and not only_runs_it and not member.is_done))
    return sorted(listed, key=lambda own: not own.is_waiting)
