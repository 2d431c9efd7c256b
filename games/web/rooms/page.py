"""The answers that show a room. A poll gets only the part that changes."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.display.rooms import standings, titles
from games.display.rooms.room import ShownRoom
from games.display.rooms.round import ShownRound
from games.display.rooms.screen import Screen
from games.domain.refusals import Refusal
from games.domain.rooms import rights, schedule
from games.models import Deal, Player, Room
from games.web.players import cookies, viewers
from games.web.responses import page, public_url
from games.web.rooms import polls

Context = dict[str, Any]


def room_page(request: HttpRequest, shown: ShownRoom, refusal: Refusal | None = None) -> HttpResponse:
    sender = next((person for person in shown.people if person.tag == request.GET.get("from")), shown.owner)
    context = {
        "poll": poll_url(reverse("room", args=[shown.room.code]), shown),
        "preview_path": shown.room.get_absolute_url() + (f"?from={sender.tag}" if sender else ""),
        # It is worded when the template asks, which for a chat's preview is in the sender's language.
        "challenge": lambda: titles.challenge(shown.room, shown.round.standings, sender),
        "was_removed": "member" in request.GET and shown.me is None,
        "chosen": _settings_of(shown) | request.POST.dict(),
    }
    return live_page(request, "games/rooms/room.html", shown, context, refusal)


def screen_page(request: HttpRequest, shown: ShownRoom, refusal: Refusal | None = None) -> HttpResponse:
    path = reverse("screen", args=[shown.room.code])
    context = {"screen": Screen(shown), "poll": poll_url(path, shown), "here": path}
    return live_page(request, "games/rooms/screen.html", shown, context, refusal)


def live_page(
    request: HttpRequest, template: str, shown: ShownRoom, context: Context, refusal: Refusal | None = None
) -> HttpResponse:
    context = {"shown": shown, "room": shown.room, "here": shown.room.get_absolute_url(), **context}
    return page(request, template, context, refusal, fragment="live" if request.method == "GET" else "")


def shown_room(
    request: HttpRequest, room: Room, viewer: Player | None, *, on_screen: bool = False
) -> ShownRoom:
    latest = schedule.last_round(room)
    return as_seen_here(request, shown_round(room, latest, viewer, on_screen=on_screen))


def shown_round(
    room: Room, deal: Deal | None, viewer: Player | None, *, on_screen: bool = False
) -> ShownRound:
    """A class that asks all at once shares one reading, for as long as nothing changes."""
    if not room.traits.is_around_a_screen:
        return ShownRound(room, deal, viewer, standings.read(room, deal), on_screen)
    read = standings.read_lately(room, deal)
    if read.version != room.version:
        read = standings.read_to_share(room, deal)
    return ShownRound(room, deal, viewer, read, on_screen)


def as_seen_here(request: HttpRequest, latest: ShownRound) -> ShownRoom:
    device = cookies.players_of(request) if viewers.others_may_play(request) else []
    return ShownRoom(latest, public_url(request, latest.room.get_absolute_url()), device)


def unless_barred(
    request: HttpRequest, shown: ShownRoom, answer: Callable[[], HttpResponse], refusal: Refusal | None = None
) -> HttpResponse:
    """A locked room shows a stranger nothing, and a shut one shows nobody anything."""
    try:
        rights.refuse_unless_open_to(shown.room, is_member=shown.me is not None)
    except Refusal as barrier:
        context = {"shown": shown, "room": shown.room, "here": shown.room.get_absolute_url()}
        return page(request, "games/rooms/barred.html", context, refusal or barrier)
    return answer()


def poll_url(path: str, shown: ShownRoom) -> str:
    latest = shown.round
    query = {
        "since": polls.stamp_of(
            shown.room, latest.standings.version, latest.deal, is_quiet=latest.looks_at_a_screen
        )
    }
    if latest.viewer:
        query["seat"] = latest.viewer.tag
    if latest.me:
        query["member"] = "1"
    return f"{path}?{urlencode(query)}"


def _settings_of(shown: ShownRoom) -> Context:
    """As the owner's forms send them. A refused form's own values go over these."""
    return {
        "name": shown.room.public_name,
        "dice": shown.room.dice,
        "owner_starts": "1" if shown.room.owner_starts else "0",
        "plays": "1" if shown.me and shown.me.plays else "0",
        "best": "",
        "days": shown.room.traits.proposed_days or "",
    }
