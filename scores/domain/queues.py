"""Finds the players and rooms that wait for a moderator. An entry stores that itself, in `Entry.queued`.

A doubtful name waits because of its own field `name_is_doubtful`. A report is stored for it only when a
moderator approves it, to remember the approval.
"""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.models import Player, RefusedName, Room
from scores.models import ABOUT_NAMES, Ground, NameReport, RoomReport


def open_name_reports() -> QuerySet[NameReport]:
    """Returns the reports of players' names that no approval or mask has answered.

    A flag that was raised because the name is masked for another player counts only while that mask stands.
    """
    masks = RefusedName.objects.filter(name_hash=OuterRef("name_hash"))
    is_answered = Exists(masks.filter(player=OuterRef("player")))
    still_applies = ~Q(ground=Ground.MASKED) | Exists(masks)
    return NameReport.objects.filter(~is_answered, still_applies, approval=None)


def names_in_question(players: Sequence[Player]) -> dict[int, list[str]]:
    """Returns, by each player's id, their names that wait in the queue, or else their current name."""
    waiting = waiting_names(players)
    return {player.pk: waiting[player.pk] or [player.nickname] for player in players}


def waiting_names(players: Sequence[Player]) -> defaultdict[int, list[str]]:
    """Returns, by each player's id, their names that are reported or doubtful."""
    ids = [player.pk for player in players]
    reported = open_name_reports().filter(player__in=ids).order_by("pk").values_list("player", "name")
    doubtful = doubtful_players().filter(pk__in=ids).values_list("pk", "nickname")
    waiting = defaultdict(list)
    for pk, name in dict.fromkeys([*reported, *doubtful]):
        waiting[pk].append(name)
    return waiting


def open_room_reports() -> QuerySet[RoomReport]:
    """Returns the reports of rooms that are still open.

    An approval closes any report. A report of the name also ends when the name is masked or changed.
    """
    name_stands = Q(name=F("room__name"), room__masked=False)
    return RoomReport.objects.filter(name_stands | ~Q(ground__in=ABOUT_NAMES), approval=None)


def doubtful_players() -> QuerySet[Player]:
    """Returns the players whose current name is doubtful and has not been approved."""
    rows = NameReport.objects.filter(player=OuterRef("pk"), name=OuterRef("nickname"))
    has_row = Exists(rows.filter(ground=Ground.DOUBTFUL))
    return Player.objects.filter(~has_row, name_is_doubtful=True, masked=False)


def doubtful_rooms() -> QuerySet[Room]:
    """Returns the rooms whose name is doubtful and has not been approved."""
    rows = RoomReport.objects.filter(room=OuterRef("pk"), name=OuterRef("name"))
    has_row = Exists(rows.filter(ground=Ground.DOUBTFUL))
    return Room.objects.filter(~has_row, name_is_doubtful=True, masked=False)


def waiting_players(ground: str | None = None) -> Q:
    """Returns the condition for a player to be in the queue, on this ground or on any."""
    reports = open_name_reports().filter(ground=ground) if ground else open_name_reports()
    ids = reports.values("player")
    if ground in (None, Ground.DOUBTFUL):
        ids = ids.union(doubtful_players().values("pk"))
    return Q(pk__in=ids, banned=False)


def waiting_rooms(ground: str | None = None) -> Q:
    """Returns the condition for a room to be in the queue, on this ground or on any."""
    reports = open_room_reports().filter(ground=ground) if ground else open_room_reports()
    ids = reports.values("room")
    if ground in (None, Ground.DOUBTFUL):
        ids = ids.union(doubtful_rooms().values("pk"))
    return Q(pk__in=ids, shut=False)
