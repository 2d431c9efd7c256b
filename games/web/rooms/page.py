"""The answer that shows a room: its page, a round's results or its screen."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.display.rooms.league import league_of
from games.display.rooms.room import ShownRoom
from games.display.rooms.standings import Person
from games.domain.refusals import Forbidden, Refusal
from games.domain.rooms import membership, rounds
from games.models import Room
from games.web.players import cookies
from games.web.responses import page, public_url, wants_fragment
from games.web.rooms import polls

ROOM, ROUND, SCREEN = "games/rooms/room.html", "games/rooms/round.html", "games/rooms/screen.html"


def room_page(
    request: HttpRequest,
    room: Room,
    refusal: Refusal | None = None,
    *,
    template: str = ROOM,
    number: int | None = None,
) -> HttpResponse:
    """It shows the latest round unless given another. A poll gets only the part that changes."""
    latest = rounds.last_round(room)
    deal = latest if number is None else room.rounds.filter(number=number).first()
    shown = ShownRoom(room, deal, cookies.player_of(request))
    context: dict[str, Any] = {"room": room, "shown": shown, "here": room.get_absolute_url()}
    try:
        _refuse_unless_visible(shown)
    except Refusal as barrier:
        return page(request, "games/rooms/barred.html", context, refusal or barrier)
    if number is not None and deal is None:
        raise Http404

    context |= {
        "latest_shown": shown if deal == latest else ShownRoom(room, latest, shown.viewer),
        "stamp": polls.stamp_of(room, latest),
        "invitation": public_url(request, room.get_absolute_url()),
        "typed": request.POST,
    }
    if shown.owner and shown.is_owner:
        context["chosen"] = _settings_of(room, shown.owner) | request.POST.dict()
    # A member's page holds more than its live parts, so one who has been removed gets all of it anew.
    context["was_removed"] = "member" in request.GET and shown.me is None
    is_poll = request.method == "GET" and wants_fragment(request) and not context["was_removed"]
    if shown.me and template == ROOM and not is_poll:
        context["league"] = league_of(shown.people)
    return page(request, template, context, refusal, fragment="live" if is_poll else "")


def _settings_of(room: Room, owner: Person) -> dict[str, Any]:
    """As the form of settings sends them. A refused form's own values go over these."""
    return {
        "name": room.public_name,
        "dice": room.dice,
        "owner_starts": "1" if room.owner_starts else "0",
        "plays": "1" if owner.plays else "0",
    }


def _refuse_unless_visible(shown: ShownRoom) -> None:
    membership.refuse_if_shut(shown.room)
    if shown.room.locked and shown.me is None:
        raise Forbidden(_("This room is locked. Ask its owner to unlock it."))
