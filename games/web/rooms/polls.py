"""Live pages poll with a stamp of what they show. A poll that finds nothing new costs one small query."""

import re
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from games.domain.daily import days
from games.domain.rooms import schedule
from games.models import Deal, Room
from games.web.responses import View, private

STAMP = re.compile(
    r"(?P<room>[0-9]{1,18})\.(?P<version>[0-9]{1,18})\.(?P<expires>[0-9]{1,12})"
    r"(\.(?P<quiet_until>[0-9]{1,12})\.(?P<opened>[0-9]{1,9})\.(?P<closed>[0-9]{1,9}))?"
)
QUIET_FOR = timedelta(seconds=6)


def stamp_of(room: Room, version: int, latest: Deal | None, *, is_quiet: bool = False) -> str:
    """`version` is the room's from before the page's content was read, so a stamp is never the newer one.

    Nothing is stored when a round or a day runs out, so the stamp expires then. A page that `is_quiet` is
    told of nothing for a few seconds, unless a round opens or closes.
    """
    next_day = days.next_change()
    expires = min(next_day, schedule.next_change(latest) or next_day)
    stamp = f"{room.pk}.{version}.{int(expires.timestamp())}"
    if not is_quiet:
        return stamp
    opened = schedule.number_of(latest)
    closed = opened - 1 if latest and not latest.closed else opened
    return f"{stamp}.{int((timezone.now() + QUIET_FOR).timestamp())}.{opened}.{closed}"


def is_current(stamp: str) -> bool:
    parts = STAMP.fullmatch(stamp)
    now = timezone.now().timestamp()
    if parts is None or int(parts["expires"]) <= now:
        return False
    if parts["quiet_until"] and now < int(parts["quiet_until"]):
        has_turned = Q(number__gt=parts["opened"]) | Q(number__gt=parts["closed"], closed=True)
        return not Deal.objects.filter(has_turned, room=int(parts["room"])).exists()
    return Room.objects.filter(pk=parts["room"], version=parts["version"]).exists()


def polled(view: Callable[..., HttpResponseBase]) -> View:
    """Answers 204 in place of the view if the stamp in `since` is still current."""

    @wraps(view)
    def unless_current(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if is_current(request.GET.get("since", "")):
            return private(HttpResponse(status=204))
        return view(request, **arguments)

    return unless_current
