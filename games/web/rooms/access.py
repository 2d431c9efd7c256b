"""Finding a room by its code, which is all that a stranger needs to get in."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.domain import throttle
from games.domain.refusals import Refusal
from games.domain.rooms import codes
from games.models import Room
from games.web.players import cookies
from games.web.responses import View, page


class UnknownCode(Refusal):
    status = 404


def find_room(request: HttpRequest, typed: str) -> Room:
    """Raises `UnknownCode`, or `RateLimited` for an address that has guessed too often."""
    code = codes.parse(typed)
    if code is None:
        raise UnknownCode(_("That is not a room’s code. A code has eight letters and digits, and no vowels."))
    address = request.META["REMOTE_ADDR"]
    room = Room.objects.filter(code=code).first()
    try:
        throttle.refuse_after_many_wrong_codes(address)
    except Refusal:
        # A neighbour's guessing must not lock out those who are in already.
        if not (room and room.members.present().filter(player__in=cookies.players_of(request)).exists()):
            raise
    if room is None:
        throttle.count_wrong_code(address)
        raise UnknownCode(_("No room has this code. Check it, or ask for the link."))
    return room


def in_room(view: Callable[..., HttpResponse]) -> View:
    """Hands the view the room in place of its code. A wrong code gets the form to type it again."""

    @wraps(view)
    def with_room(request: HttpRequest, code: str, **arguments: object) -> HttpResponse:
        try:
            room = find_room(request, code)
        except Refusal as refusal:
            return unindexed(page(request, "games/rooms/join.html", {"typed_code": code}, refusal))
        return unindexed(view(request, room, **arguments))

    return with_room


def unindexed(response: HttpResponse) -> HttpResponse:
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
