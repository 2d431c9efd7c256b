"""What people do to a room. Each action leads back to the page that it was taken on, or to a table."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _

from games.domain.refusals import Forbidden, Refusal, Unconfirmed
from games.domain.rooms import codes, membership, rounds
from games.models import DiceKind, Player, Room
from games.web.players import cookies, sign_ins, typed_names
from games.web.responses import View, allows, page, redirect
from games.web.rooms.access import in_room, unindexed
from games.web.rooms.forms import CloseForm, LockForm, NewRoomForm, NextRoundForm, RemoveForm, SettingsForm
from games.web.rooms.page import ROOM, SCREEN, room_page

REPEATED_TO_CONFIRM = ("after", "round", "play", "seat", "back")
Action = Callable[[HttpRequest, Room, Player], str | None]
"""It gives the address to go on to, or None to go back."""


@allows("GET", "POST")
def make(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return unindexed(page(request, "games/rooms/index.html"))
    try:
        fields = NewRoomForm(request.POST).checked()
        with transaction.atomic():
            sign_in = typed_names.take(request)
            room = membership.create(
                sign_in.player,
                fields["name"],
                fields["dice"] or DiceKind.SAME,
                address=request.META["REMOTE_ADDR"],
                form_id=fields["form_id"] or "",
            )
    except typed_names.WhoIsIt as question:
        return typed_names.ask_who(request, question)
    except Refusal as refusal:
        context = {"typed": request.POST, "here": request.path}
        return page(request, "games/rooms/index.html", context, refusal)
    return sign_ins.remember(request, redirect(request, room.get_absolute_url()), sign_in)


@allows("POST")
@in_room
def join(request: HttpRequest, room: Room) -> HttpResponse:
    try:
        with transaction.atomic():
            present = cookies.players_of(request)
            membership.reserve_for_joining(room, present)
            sign_in = typed_names.take(request)
            membership.join(room, sign_in.player, address=request.META["REMOTE_ADDR"])
            membership.expect_to_play(room, [player for player in present if player != sign_in.player])
    except typed_names.WhoIsIt as question:
        return typed_names.ask_who(request, question)
    except Refusal as refusal:
        room.refresh_from_db()
        return room_page(request, room, refusal)
    return sign_ins.remember(request, redirect(request, room.get_absolute_url()), sign_in)


def action(act: Action) -> View:
    """Makes a view of an action. A form may name in `seat` which of this browser's players takes it."""

    @allows("POST")
    @in_room
    @wraps(act)
    def view(request: HttpRequest, room: Room) -> HttpResponse:
        is_on_screen = request.POST.get("back") == "screen"
        back = reverse("screen", args=[room.code]) if is_on_screen else room.get_absolute_url()
        tag = request.POST.get("seat")
        sign_in = sign_ins.of_tag(request, tag) if tag else None
        player = sign_in.player if sign_in else cookies.player_of(request)
        try:
            if player is None:
                raise Forbidden(_("Only a member of this room can do that."))
            onward = act(request, room, player)
        except Unconfirmed as question:
            repeated = {name: request.POST[name] for name in REPEATED_TO_CONFIRM if name in request.POST}
            return page(request, "games/rooms/confirm.html", {"repeated": repeated, "here": back}, question)
        except Refusal as refusal:
            room.refresh_from_db()  # Its version was raised in a transaction that has been rolled back.
            return room_page(request, room, refusal, template=SCREEN if is_on_screen else ROOM)
        response = redirect(request, onward or back)
        return sign_ins.remember(request, response, sign_in) if sign_in else response

    return view


@action
def next_round(request: HttpRequest, room: Room, player: Player) -> str | None:
    fields = NextRoundForm(request.POST).checked()
    address = request.META["REMOTE_ADDR"]
    rounds.start_next(room, player, fields["after"], confirmed=fields["confirm"], address=address)
    return rounds.play(room, player, address=address).get_absolute_url() if fields["play"] else None


@action
def play(request: HttpRequest, room: Room, player: Player) -> str:
    return rounds.play(room, player, address=request.META["REMOTE_ADDR"]).get_absolute_url()


@action
def close(request: HttpRequest, room: Room, player: Player) -> None:
    fields = CloseForm(request.POST).checked()
    rounds.close(room, player, fields["round"], confirmed=fields["confirm"])


@action
def lock(request: HttpRequest, room: Room, player: Player) -> None:
    membership.set_locked(room, player, locked=LockForm(request.POST).checked()["locked"])


@action
def configure(request: HttpRequest, room: Room, player: Player) -> None:
    membership.configure(room, player, **SettingsForm(request.POST).changes())


def remove(request: HttpRequest, code: str) -> HttpResponseBase:
    """The last member's Leave takes the room with it, and must still be safe to send twice."""
    player = cookies.player_of(request)
    is_leaving = player is not None and request.POST.get("player") == player.tag
    if is_leaving and not Room.objects.filter(code=codes.parse(code) or "", members__player=player).exists():
        return redirect(request, reverse("rooms"))
    return _remove(request, code=code)


@action
def _remove(request: HttpRequest, room: Room, player: Player) -> str | None:
    tag = RemoveForm(request.POST).checked()["player"]
    if tag != player.tag:
        membership.remove(room, player, tag)
        return None
    membership.leave(room, player)
    messages.success(request, _("You have left the room. Your games stay on your page."))
    return reverse("rooms")
