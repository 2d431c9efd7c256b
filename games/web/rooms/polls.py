"""A live page polls with a stamp of what it shows. A poll that finds nothing new costs one small query."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from games.domain.daily import days
from games.domain.rooms import schedule
from games.models import Deal, Room, quick_reads
from games.web.responses import View, private, wants_fragment

STAMP = re.compile(r"(?P<room>[0-9]{1,18})\.(?P<version>[0-9]{1,18})\.(?P<expires>[0-9]{1,12})")
ALWAYS = "always"
"""Stands in place of the stamp of a page that is drawn anew on every poll."""


def stamp_of(room: Room, latest: Deal | None) -> str:
    """Returns the stamp for a page. Read the room before the page's content, so that no news is missed.

    Nothing is stored when a round or a day runs out, so the stamp expires then.
    """
    next_day = days.next_change()
    expires = min(next_day, schedule.next_change(latest) or next_day)
    return f"{room.pk}.{room.version}.{int(expires.timestamp())}"


def address(path: str, stamp: str, **query: str) -> str:
    return f"{path}?{urlencode({'since': stamp, 'release': release(), **query})}"


def release() -> str:
    """Returns a value that changes when an upgrade changes the site's scripts or styles."""
    return getattr(staticfiles_storage, "manifest_hash", "") or "unhashed"


def is_current(stamp: str) -> bool:
    parts = STAMP.fullmatch(stamp)
    if parts is None or int(parts["expires"]) <= timezone.now().timestamp():
        return False
    return quick_reads.version_of_room(int(parts["room"])) == int(parts["version"])


def polled(view: Callable[..., HttpResponseBase]) -> View:
    """Answers 204 in place of the view if the stamp in `since` is still current.

    A poll from a page of another release gets 404, on which live.js loads that page anew.
    """

    @wraps(view)
    def unless_current(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if "since" in request.GET and wants_fragment(request):
            if request.GET.get("release") != release():
                raise Http404
            if is_current(request.GET["since"]):
                return private(HttpResponse(status=204))
        return view(request, **arguments)

    return unless_current
