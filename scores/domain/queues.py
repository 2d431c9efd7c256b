"""Which names and rooms wait for a moderator. For entries that is stored, as `Entry.queued`.

A doubtful name waits by its own flag. It gets a row among the concerns only when a moderator approves it.
"""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.models import Player, Room
from scores.models import ABOUT_NAMES, PlayerConcern, Reason, RoomConcern


def open_player_concerns() -> QuerySet[PlayerConcern]:
    """Those that no approval, mask or new name has answered."""
    return PlayerConcern.objects.filter(approval=None, name=F("player__nickname"), player__masked=False)


def open_room_concerns() -> QuerySet[RoomConcern]:
    """Those that no approval, mask or new name has answered."""
    name_stands = Q(name=F("room__name"), room__masked=False)
    return RoomConcern.objects.filter(name_stands | ~Q(ground__in=ABOUT_NAMES), approval=None)


def doubtful_players() -> QuerySet[Player]:
    """Those whose doubtful name has no row among the concerns yet."""
    rows = PlayerConcern.objects.filter(player=OuterRef("pk"), name=OuterRef("nickname"))
    has_row = Exists(rows.filter(ground=Reason.DOUBTFUL))
    return Player.objects.filter(~has_row, name_is_doubtful=True, masked=False)


def doubtful_rooms() -> QuerySet[Room]:
    """Those whose doubtful name has no row among the concerns yet."""
    rows = RoomConcern.objects.filter(room=OuterRef("pk"), name=OuterRef("name"))
    has_row = Exists(rows.filter(ground=Reason.DOUBTFUL))
    return Room.objects.filter(~has_row, name_is_doubtful=True, masked=False)


def waiting_players(ground: str | None = None) -> Q:
    """The condition for a player to be in the queue of names, on this ground or on any."""
    concerns = open_player_concerns().filter(ground=ground) if ground else open_player_concerns()
    ids = concerns.values("player")
    if ground in (None, Reason.DOUBTFUL):
        ids = ids.union(doubtful_players().values("pk"))
    return Q(pk__in=ids, banned=False)


def waiting_rooms(ground: str | None = None) -> Q:
    """The condition for a room to be in the queue of rooms, on this ground or on any."""
    concerns = open_room_concerns().filter(ground=ground) if ground else open_room_concerns()
    ids = concerns.values("room")
    if ground in (None, Reason.DOUBTFUL):
        ids = ids.union(doubtful_rooms().values("pk"))
    return Q(pk__in=ids, shut=False)
