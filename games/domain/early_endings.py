"""Ending a game without a move: its player gives up or leaves the room, or its round or day closes."""

from datetime import datetime

from django.db.models import Case, F, QuerySet, Value, When
from django.db.models.functions import Greatest

from games.models import Game, Status


def end_where_they_stand(games: QuerySet[Game], moment: datetime) -> list[int]:
    """Ends those of the games that are under way, and returns their ids. Call it in a transaction.

    A game that has had all its rolls is finished, and any other is abandoned.
    """
    running = games.filter(status=Status.PLAYING)
    # A move that is being stored holds its game's lock. This waits for it, so the move counts whole.
    ids = list(running.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    Game.objects.filter(pk__in=ids).update(
        status=Case(When(rolls_left=0, then=Value(Status.FINISHED)), default=Value(Status.ABANDONED)),
        ended_at=Greatest("created_at", Value(moment)),
        move=F("move") + 1,  # Any later move loses its compare-and-set.
        last_move="",
    )
    return ids
