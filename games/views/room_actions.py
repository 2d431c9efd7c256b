"""What people do to a room. Each action leads back to the page that it was taken on, or to a table."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _

from games.display.names import isolated
from games.display.rooms.leaving import losses_by_leaving
from games.domain.refusals import Refusal, Unconfirmed
from games.domain.rooms import codes, doubles, membership, owners, rights, rounds, seasons
from games.models import DiceKind, Member, Player, Room, RoomKind
from games.web.players import cookies, sign_ins, typed_names
from games.web.responses import View, allows, page, redirect
from games.web.rooms import forms
from games.web.rooms.access import in_room, unindexed
from games.web.rooms.page import room_page, screen_page, shown_room, unless_barred

NOT_CARRIED = ("csrfmiddlewaretoken", "confirm")

Action = Callable[[HttpRequest, Room, Player], str | None]
"""It gives the address to go on to, or None to go back."""


@allows("GET", "POST")
def make(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return unindexed(page(request, "games/rooms/index.html"))
    try:
        with transaction.atomic():
            sign_in = typed_names.take(request)
            onward = _make(request, sign_in.player)
    except typed_names.WhoIsIt as question:
        return typed_names.ask_who(request, question)
    except Refusal as refusal:
        is_class = request.POST.get("kind") == RoomKind.CLASS
        template = "games/rooms/class.html" if is_class else "games/rooms/index.html"
        return page(request, template, {"typed": request.POST, "here": request.path}, refusal)
    return sign_ins.remember(request, redirect(request, onward), sign_in)


def _make(request: HttpRequest, player: Player) -> str:
    """With `play=1` it is a challenge: the first round begins at once."""
    fields = forms.NewRoomForm(request.POST).checked()
    address = request.META["REMOTE_ADDR"]
    dice, kind = fields["dice"] or DiceKind.SAME, fields["kind"] or RoomKind.FRIENDS
    room = membership.create(
        player, fields["name"], dice, kind, address=address, form_id=fields["form_id"] or ""
    )
    if fields["play"]:
        rounds.start_next(room, player, after=0, address=address)
        return _table_or_room(request, room, player)
    return reverse("screen" if room.traits.is_around_a_screen else "room", args=[room.code])


@allows("POST")
@in_room
def join(request: HttpRequest, room: Room) -> HttpResponse:
    """With `seat`, that player adds someone on their own device, and stays the one who is playing."""
    adder = sign_ins.find(request, request.POST.get("seat", ""))
    try:
        fields = forms.JoinForm(request.POST).checked()
        with transaction.atomic():
            membership.reserve_for_joining(room, cookies.players_of(request))
            joiner = typed_names.take(request)
            was_member = rights.member_of(room, joiner.player) is not None
            member = membership.join(room, joiner.player, address=request.META["REMOTE_ADDR"])
    except typed_names.WhoIsIt as question:
        return typed_names.ask_who(request, question)
    except Refusal as refusal:
        return _refused(request, room, adder.player if adder else cookies.player_of(request), refusal)
    if not was_member and doubles.has_namesake(member):
        message = _(
            "%(name)s is in this room already. If that is you, ask the owner to give you your results back. "
            "If not, you can change your nickname under Profile."
        )
        messages.info(request, message % {"name": isolated(joiner.player.nickname)})
    onward = _table_or_room(request, room, joiner.player) if fields["play"] else room.get_absolute_url()
    return sign_ins.remember(request, redirect(request, onward), joiner, playing=adder)


def _table_or_room(request: HttpRequest, room: Room, player: Player) -> str:
    """The round may have closed since the form was drawn. The room's page says what can be done."""
    with suppress(Refusal):
        return rounds.play(room, player, address=request.META["REMOTE_ADDR"]).get_absolute_url()
    return room.get_absolute_url()


def action(act: Action) -> View:
    """Makes a view of an action. A form may name in `seat` which of this browser's players takes it."""

    @allows("POST")
    @in_room
    @wraps(act)
    def view(request: HttpRequest, room: Room) -> HttpResponse:
        back = reverse("screen" if _is_on_screen(request) else "room", args=[room.code])
        tag = request.POST.get("seat")
        sign_in = sign_ins.of_tag(request, tag) if tag else None
        player = sign_in.player if sign_in else cookies.player_of(request)
        try:
            if player is None:
                raise rights.NotAMember
            onward = act(request, room, player)
        except Unconfirmed as question:
            carried = [(name, value) for name, value in request.POST.items() if name not in NOT_CARRIED]
            context = {"carried": carried, "here": back}
            return page(request, "games/rooms/confirm.html", context, question)
        except Refusal as refusal:
            return _refused(request, room, player, refusal)
        response = redirect(request, onward or back)
        return sign_ins.remember(request, response, sign_in) if sign_in else response

    return view


def _is_on_screen(request: HttpRequest) -> bool:
    return request.POST.get("back") == "screen"


def _refused(request: HttpRequest, room: Room, player: Player | None, refusal: Refusal) -> HttpResponse:
    room.refresh_from_db()  # Its version was raised in a transaction that has been rolled back.
    shown = shown_room(request, room, player, on_screen=_is_on_screen(request))
    draw = screen_page if _is_on_screen(request) else room_page
    return unless_barred(request, shown, lambda: draw(request, shown, refusal), refusal)


@action
def next_round(request: HttpRequest, room: Room, player: Player) -> str | None:
    fields = forms.NextRoundForm(request.POST).checked()
    address = request.META["REMOTE_ADDR"]
    rounds.start_next(
        room, player, fields["after"], minutes=fields["minutes"], confirmed=fields["confirm"], address=address
    )
    return rounds.play(room, player, address=address).get_absolute_url() if fields["play"] else None


@action
def play(request: HttpRequest, room: Room, player: Player) -> str:
    return rounds.play(room, player, address=request.META["REMOTE_ADDR"]).get_absolute_url()


@action
def close(request: HttpRequest, room: Room, player: Player) -> None:
    fields = forms.CloseForm(request.POST).checked()
    rounds.close(room, player, fields["round"], confirmed=fields["confirm"])


@action
def lock(request: HttpRequest, room: Room, player: Player) -> None:
    owners.set_locked(room, player, locked=forms.LockForm(request.POST).checked()["locked"])


@action
def configure(request: HttpRequest, room: Room, player: Player) -> None:
    owners.configure(room, player, **forms.SettingsForm(request.POST).changes())


@action
def strike(request: HttpRequest, room: Room, player: Player) -> str:
    form = forms.StrikeForm(request.POST)
    result = owners.strike(room, player, form.checked()["result"], struck=form.strikes())
    return result.round.get_absolute_url()


@action
def hand_over(request: HttpRequest, room: Room, player: Player) -> None:
    owners.pass_on(room, player, forms.MemberForm(request.POST).checked()["player"])


@action
def make_one(request: HttpRequest, room: Room, player: Player) -> None:
    fields = forms.SameForm(request.POST).checked()
    if fields["all"]:
        doubles.make_clear_pairs_one(room, player)
    else:
        doubles.make_one(room, player, stays=fields["player"], goes=fields["was"])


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
    """The last member's Leave takes the room with it, and must still be safe to send twice."""
    sign_in = sign_ins.find(request, request.POST.get("seat", ""))
    player = sign_in.player if sign_in else cookies.player_of(request)
    is_leaving = player is not None and request.POST.get("player") == player.tag
    still_in = Member.objects.filter(room__code=codes.parse(code) or "", player=player, left=False)
    if is_leaving and not still_in.exists():
        return redirect(request, reverse("rooms"))
    return _remove(request, code=code)


@action
def _remove(request: HttpRequest, room: Room, player: Player) -> str | None:
    """The page's own Leave sends `ask=1`, so that whoever would lose something is told first."""
    fields = forms.MemberForm(request.POST).checked()
    if fields["player"] != player.tag:
        membership.remove(room, player, fields["player"])
        return None
    losses = losses_by_leaving(room, player) if fields["ask"] and not fields["confirm"] else []
    if losses:
        raise Unconfirmed(" ".join(losses), question=_("Leave the room?"), answer=_("Leave the room"))
    membership.leave(room, player)
    messages.success(request, _("You have left the room. Your games stay on your page."))
    return reverse("rooms")
