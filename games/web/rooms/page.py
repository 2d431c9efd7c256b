"""The answers that show a room. A poll gets only the part of its page that changes."""

from collections.abc import Callable
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.display.rooms import titles
from games.display.rooms.register import Register
from games.display.rooms.room_pages import page_for
from games.display.rooms.visit import Visit
from games.display.rooms.wall import Wall
from games.domain.refusals import NotFound, Refusal
from games.domain.rooms import rights, schedule
from games.models import Room
from games.web.players import sign_ins
from games.web.responses import page, public_url
from games.web.rooms import polls

Context = dict[str, Any]


def visit_to(request: HttpRequest, room: Room) -> Visit:
    """Does whatever is due in the room, and returns it as this browser sees it."""
    players = [sign_in.player for sign_in in sign_ins.held(request)]
    return Visit(room, schedule.last_round(room), players)


def unless_barred(
    request: HttpRequest, visit: Visit, answer: Callable[[], HttpResponse], refusal: Refusal | None = None
) -> HttpResponse:
    """Returns the answer, unless the room is shut, or is locked and the visitor is a stranger."""
    try:
        rights.refuse_unless_open_to(visit.room, is_member=not visit.room.locked or bool(visit.mine))
    except Refusal as barrier:
        return plain_page(request, "games/rooms/barred.html", visit, {}, refusal or barrier)
    return answer()


def plain_page(
    request: HttpRequest,
    template: str,
    visit: Visit,
    context: Context,
    refusal: Refusal | None = None,
    *,
    fragment: str = "",
) -> HttpResponse:
    context = {"visit": visit, "room": visit.room, "here": visit.room.get_absolute_url(), **context}
    return page(request, template, context, refusal, fragment=fragment)


def live_page(
    request: HttpRequest,
    template: str,
    visit: Visit,
    context: Context,
    refusal: Refusal | None = None,
    *,
    shows_progress: bool,
) -> HttpResponse:
    """Returns a page that polls its own address, which is `here` in the context.

    A class's version does not rise when pupils come and play. So a page that `shows_progress` of a class is
    drawn anew on every poll.
    """
    is_always_new = shows_progress and visit.room.traits.has_projector
    stamp = polls.ALWAYS if is_always_new else polls.stamp_of(visit.room, visit.latest)
    context = {"poll": polls.address(context["here"], stamp), **context}
    return plain_page(
        request, template, visit, context, refusal, fragment="live" if request.method == "GET" else ""
    )


def room_page(request: HttpRequest, visit: Visit, refusal: Refusal | None = None) -> HttpResponse:
    shown = page_for(visit)
    path = visit.room.get_absolute_url()
    sender = next((person for person in visit.people if person.tag == request.GET.get("from")), visit.owner)
    context = {
        "page": shown,
        "round": visit.round,
        "here": path,
        "preview_path": f"{path}?from={sender.tag}" if sender and sender is not visit.owner else path,
        # It is worded when the template asks, which for a chat's preview is in the sender's language.
        "challenge": lambda: titles.challenge(visit.round.standings, sender),
        "chosen": _settings_of(visit) | request.POST.dict(),
    }
    return live_page(request, shown.template, visit, context, refusal, shows_progress=visit.holds_owner)


def wall_page(request: HttpRequest, visit: Visit, refusal: Refusal | None = None) -> HttpResponse:
    link = public_url(request, visit.room.get_absolute_url())
    context = {
        "wall": Wall(visit),
        "round": visit.round,
        "here": reverse("screen", args=[visit.room.code]),
        "link": link,
        "is_unreachable": _is_only_for_this_machine(link),
    }
    return live_page(request, "games/rooms/screen.html", visit, context, refusal, shows_progress=True)


def register_page(request: HttpRequest, visit: Visit, refusal: Refusal | None = None) -> HttpResponse:
    """Returns a class's register. Raises a `Refusal` for anyone but its owner."""
    _refuse_unless_keeper_of_register(visit)
    context = {"register": Register(visit), "here": reverse("register", args=[visit.room.code])}
    return plain_page(request, "games/rooms/register.html", visit, context, refusal)


def member_page(
    request: HttpRequest, visit: Visit, refusal: Refusal | None = None, *, tag: str
) -> HttpResponse:
    """Returns the page on which the owner renames or removes a pupil in front of the class."""
    _refuse_unless_keeper_of_register(visit)
    person = next((person for person in visit.people if person.tag == tag), None)
    if person is None:
        raise rights.NoSuchMember
    context = {"person": person, "here": reverse("member", args=[visit.room.code, tag])}
    return plain_page(request, "games/rooms/member.html", visit, context, refusal)


def _refuse_unless_keeper_of_register(visit: Visit) -> None:
    if not visit.holds_owner:
        raise rights.NotTheOwner
    if not visit.room.traits.keeps_register:
        raise NotFound(_("Only a class has a register."))


def _is_only_for_this_machine(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _settings_of(visit: Visit) -> Context:
    """Returns the settings as the owner's forms send them. A refused form's own values go over these."""
    return {
        "dice": visit.room.dice,
        "owner_starts": "1" if visit.room.owner_starts else "0",
        "plays": "1" if visit.owner and visit.owner.plays else "0",
        "best": "",
        "days": visit.room.traits.proposed_days or "",
        "name": visit.room.public_name,
    }
