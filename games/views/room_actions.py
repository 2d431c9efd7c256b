"""What people do to a room. Each action leads back to the page that it was taken on, or to a table."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _

from games.display.rooms import questions
from games.display.rooms.own_rooms import own_rooms
from games.domain.refusals import Refusal
from games.domain.rooms import (
    attendance,
    codes,
    doubles,
    going,
    member_names,
    membership,
    owners,
    rights,
    rounds,
    seasons,
)
from games.models import DiceKind, Game, Member, Player, Room, RoomKind
from games.web.players import cookies, sign_ins, typed_names, viewers
from games.web.players.forms import Who
from games.web.responses import allows, page, redirect
from games.web.rooms import forms
from games.web.rooms.access import in_room, unindexed
from games.web.rooms.actions import action, carried_fields, refused


@allows("GET", "POST")
def make(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return unindexed(_page_of_rooms(request))
    try:
        with transaction.atomic():
            sign_in = typed_names.take(request)
            onward = _make(request, sign_in.player)
    except typed_names.WhoIsIt as question:
        return typed_names.ask_who(request, question)
    except Refusal as refusal:
        return _page_of_rooms(request, refusal)
    return sign_ins.remember(request, redirect(request, onward), sign_in)


def _page_of_rooms(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    context = {"typed": request.POST, "here": request.path}
    if request.POST.get("kind") == RoomKind.CLASS:
        return page(request, "games/rooms/class.html", context, refusal)
    rooms = own_rooms(cookies.player_of(request))
    return page(request, "games/rooms/index.html", {"rooms": rooms, **context}, refusal)


def _make(request: HttpRequest, player: Player) -> str:
    """Makes the room, and returns where to go. With `play=1` it is a challenge, which begins at once."""
    fields = forms.NewRoomForm(request.POST).checked()
    address = request.META["REMOTE_ADDR"]
    dice, kind = fields["dice"] or DiceKind.SAME, fields["kind"] or RoomKind.FRIENDS
    room = membership.create(
        player, fields["name"], dice, kind, address=address, form_id=fields["form_id"] or ""
    )
    if fields["play"]:
        rounds.start_next(room, player, after=0, address=address)
        return _table_or_room(request, room, player)
    return reverse("screen" if room.traits.has_projector else "room", args=[room.code])


@allows("POST")
@in_room
def join(request: HttpRequest, room: Room) -> HttpResponse:
    """Joins the room. With `seat`, that player adds someone on their device, and stays the current one."""
    adder = sign_ins.find(request, request.POST.get("seat", ""))
    form = forms.JoinForm(request.POST)
    try:
        fields = form.checked()
        with transaction.atomic():
            membership.reserve_for_joining(room, cookies.players_of(request))
            joiner = typed_names.take(request)
            address = request.META["REMOTE_ADDR"]
            membership.join(
                room, joiner.player, returning=form.is_returning(), was=fields["was"], address=address
            )
    except typed_names.WhoIsIt as question:
        return typed_names.ask_who(request, question)
    except membership.NameIsTaken as question:
        return _ask_if_returning(request, room, question)
    except Refusal as refusal:
        return refused(request, room, refusal)
    onward = _table_or_room(request, room, joiner.player) if fields["play"] else room.get_absolute_url()
    return sign_ins.remember(request, redirect(request, onward), joiner, playing=adder)


def _ask_if_returning(request: HttpRequest, room: Room, question: membership.NameIsTaken) -> HttpResponse:
    # Another name must not be ignored, as `who=same` would have it.
    ignores_names = ["who"] if request.POST.get("who") == Who.SAME else []
    context = {
        "carried": carried_fields(request, "returning", "was"),
        "carried_with_another_name": carried_fields(request, "returning", "was", "nickname", *ignores_names),
        "here": room.get_absolute_url(),
    }
    return page(request, "games/rooms/same_name.html", context, question)


def _table_or_room(request: HttpRequest, room: Room, player: Player) -> str:
    """Returns the address of the player's game. If they cannot play now, the room's page tells them why."""
    try:
        return play_in(request, room, player).get_absolute_url()
    except Refusal as refusal:
        messages.info(request, refusal.message)
        return room.get_absolute_url()


def play_in(request: HttpRequest, room: Room, player: Player) -> Game:
    return rounds.play(room, player, address=request.META["REMOTE_ADDR"])


play = action(play_in)


@action
def here(request: HttpRequest, room: Room, player: Player) -> None:
    attendance.say_here(room, player)


@action
def next_round(request: HttpRequest, room: Room, player: Player) -> Game | None:
    fields = forms.NextRoundForm(request.POST).checked()
    address = request.META["REMOTE_ADDR"]
    rounds.start_next(
        room, player, fields["after"], minutes=fields["minutes"], confirmed=fields["confirm"], address=address
    )
    return play_in(request, room, player) if fields["play"] else None


@action
def close(request: HttpRequest, room: Room, player: Player) -> None:
    fields = forms.CloseForm(request.POST).checked()
    rounds.close(room, player, fields["round"], confirmed=fields["confirm"])


@action
def lock(request: HttpRequest, room: Room, player: Player) -> None:
    owners.set_locked(room, player, locked=forms.LockForm(request.POST).checked()["locked"])


@action
def configure(request: HttpRequest, room: Room, player: Player) -> None:
    form = forms.SettingsForm(request.POST)
    if _must_ask(form) and form.checked()["kind"] == RoomKind.FRIENDS != room.kind:
        rights.refuse_unless_owner(room, player)
        questions.ask_before_opening_the_results()
    owners.configure(room, player, **form.changes())


def _must_ask(form: forms.MemberForm | forms.SettingsForm) -> bool:
    """Says whether to ask before a loss. The site's own forms send `ask=1`, and a program need not."""
    return bool(form.checked()["ask"] and not form.checked()["confirm"])


@action
def strike(request: HttpRequest, room: Room, player: Player) -> str:
    form = forms.StrikeForm(request.POST)
    result = owners.strike(room, player, form.checked()["result"], struck=form.strikes())
    return result.round.get_absolute_url()


@action
def hand_over(request: HttpRequest, room: Room, player: Player) -> None:
    owners.pass_on(room, player, forms.MemberForm(request.POST).checked()["player"])


@action
def rename(request: HttpRequest, room: Room, player: Player) -> None:
    rights.refuse_unless_owner(room, player)  # Before the name is judged, so a pupil hears the real reason.
    fields = forms.RenameForm(request.POST).checked()
    member_names.rename(room, player, fields["player"], fields["name"])


@action
def readmit(request: HttpRequest, room: Room, player: Player) -> None:
    membership.readmit(room, player, forms.MemberForm(request.POST).checked()["player"])
    messages.success(request, _("They can come back now, by the room’s link or code."))


@action
def make_one(request: HttpRequest, room: Room, player: Player) -> None:
    fields = forms.SameForm(request.POST).checked()
    if fields["all"]:
        doubles.confirm_clear_claims(room, player, fields["listed"].split() if fields["listed"] else None)
    elif fields["refuse"]:
        doubles.refuse_claim(room, player, fields["player"])
    else:
        doubles.make_one(
            room, player, stays=fields["player"], goes=fields["was"], confirmed=fields["confirm"]
        )


@action
def start_season(request: HttpRequest, room: Room, player: Player) -> None:
    fields = forms.SeasonForm(request.POST).checked()
    seasons.start(
        room,
        player,
        fields["after"],
        length=fields["rounds"],
        best=fields["best"],
        days=fields["days"],
        minutes=fields["minutes"],
        confirmed=fields["confirm"],
        address=request.META["REMOTE_ADDR"],
    )


@action
def end_season(request: HttpRequest, room: Room, player: Player) -> None:
    fields = forms.EndSeasonForm(request.POST).checked()
    seasons.end(room, player, fields["season"], confirmed=fields["confirm"])


def remove(request: HttpRequest, code: str) -> HttpResponseBase:
    """Removes a member, or leaves. The last member takes the room with them, and can still send it twice."""
    actor = viewers.actor_of(request)
    if actor and request.POST.get("player") == actor.player.tag:
        still_in = Member.objects.filter(room__code=codes.parse(code) or "", player=actor.player, left=False)
        if not still_in.exists():
            return redirect(request, reverse("rooms"))
    return _remove(request, code=code)


@action
def _remove(request: HttpRequest, room: Room, player: Player) -> str | None:
    form = forms.MemberForm(request.POST)
    tag = form.checked()["player"]
    if tag != player.tag:
        if _must_ask(form):
            rights.refuse_unless_owner(room, player)
            questions.ask_before_removing(room, tag)
        going.remove(room, player, tag)
        return None
    if _must_ask(form):
        questions.ask_before_leaving(room, player)
    going.leave(room, player)
    messages.success(request, _("You have left the room. Your games stay on your page."))
    return reverse("rooms")
