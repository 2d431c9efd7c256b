"""The site at a glance, for its moderators and its host."""

from datetime import datetime, time
from typing import NamedTuple

from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone

from games.models import Game, Mode, Player, Room, Status
from scores.domain import queues
from scores.models import Entry
from scores.models.periods import Period, day_of


class QueueLengths(NamedTuple):
    entries: int
    names: int
    rooms: int

    @property
    def total(self) -> int:
        return sum(self)

    @property
    def url(self) -> str:
        """The address of the first queue that has work waiting."""
        if self.entries:
            return reverse("admin:scores_queuedentry_changelist")
        if self.names:
            return reverse("admin:scores_queuedplayer_changelist")
        return reverse("admin:scores_queuedroom_changelist")


def queue_lengths() -> QueueLengths:
    return QueueLengths(
        entries=Entry.objects.filter(queued=True).count(),
        names=Player.objects.filter(queues.waiting_players()).count(),
        rooms=Room.objects.filter(queues.waiting_rooms()).count(),
    )


def played_this_week() -> dict[str, int]:
    """Counts the games that were begun since Monday, and their players."""
    monday = datetime.combine(Period.WEEK.start(day_of()), time(), timezone.get_default_timezone())
    # Ids follow the order of beginning. So this reads one week of games, and needs no index of their times.
    earlier = Game.objects.filter(created_at__lt=monday).order_by("-pk").values_list("pk", flat=True)
    return Game.objects.filter(pk__gt=earlier.first() or 0).aggregate(
        games=Count("pk"),
        finished=Count("pk", filter=Q(status=Status.FINISHED)),
        in_rooms=Count("pk", filter=Q(mode=Mode.ROOM)),
        players=Count("player", distinct=True),
    )
