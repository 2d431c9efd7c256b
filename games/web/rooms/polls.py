"""Live pages poll with a stamp of what they show. A poll that finds nothing new costs one small query."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from games.models import Deal, Room
from games.web.responses import View, private

STAMP = re.compile(r"(?P<code>[0-9a-z]{8})\.(?P<version>[0-9]{1,18})\.(?P<deadline>[0-9]{1,12})")
NO_DEADLINE = 0


def stamp_of(room: Room, latest: Deal | None) -> str:
    """Read the room before whatever the page shows of it, so that a stamp is never newer than its page.

    Nothing is stored when a round runs out of time, so the stamp carries that moment too.
    """
    deadline = int(latest.closes_at.timestamp()) if latest and not latest.closed else NO_DEADLINE
    return f"{room.code}.{room.version}.{deadline}"


def is_current(stamp: str) -> bool:
    parts = STAMP.fullmatch(stamp)
    if parts is None:
        return False
    deadline = int(parts["deadline"])
    if deadline != NO_DEADLINE and deadline <= timezone.now().timestamp():
        return False
    return Room.objects.filter(code=parts["code"], version=parts["version"]).exists()


def polled(view: Callable[..., HttpResponseBase]) -> View:
    """Answers 204 in place of the view if the stamp in `since` is still current."""

    @wraps(view)
    def unless_current(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if is_current(request.GET.get("since", "")):
            return private(HttpResponse(status=204))
        return view(request, **arguments)

    return unless_current
