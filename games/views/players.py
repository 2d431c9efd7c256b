"""Renaming a player, changing between a browser's players, and signing one out."""

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from games.display.names import isolated
from games.domain import nicknames, players, throttle
from games.domain.refusals import Refusal
from games.models import Player
from games.web import cookies, seats
from games.web.missing import stale_form_page
from games.web.player_forms import RenameForm, SignOutForm, SwitchForm
from games.web.responses import allows, page, redirect

LONGEST_PATH = 500


@allows("GET", "POST")
def rename(request: HttpRequest) -> HttpResponse:
    seat = seats.current(request)
    if not seat:
        return redirect(request, reverse("me"))
    context = {"here": request.path, "typed": request.POST}
    if request.method != "POST":
        return page(request, "games/rename.html", context)
    try:
        fields = RenameForm(request.POST).checked()
        seats.check_shown(seat.player, fields["playing_as"])
        with transaction.atomic():
            players.rename(seat.player, fields["nickname"])
            _spend(request, "rename", seat.player)
    except seats.PlayerChanged as refusal:
        return stale_form_page(request, refusal.tag, refusal.status)
    except Refusal as refusal:
        return page(request, "games/rename.html", context, refusal)
    messages.success(request, _("Your nickname is now %(name)s.") % {"name": isolated(seat.player.nickname)})
    return redirect(request, _next_page(request) or seat.player.get_absolute_url())


@allows("GET", "POST")
def switch(request: HttpRequest) -> HttpResponse:
    next_page = _next_page(request)
    context = {"here": request.path, "next": next_page, "typed": request.POST}
    if request.method != "POST":
        return page(request, "games/switch.html", context)
    try:
        seat = _chosen_seat(request)
    except Refusal as refusal:
        return page(request, "games/switch.html", context, refusal)
    return seats.remember(request, redirect(request, next_page or reverse("home")), seat)


@transaction.atomic
def _chosen_seat(request: HttpRequest) -> seats.Seat:
    fields = SwitchForm(request.POST).checked()
    if fields["player"] and fields["nickname"]:
        raise Refusal(_("Choose a player or type a nickname, but not both."))
    if fields["player"]:
        seat = seats.find(request, fields["player"])
        if not seat:
            raise seats.NotHeld
        return seat
    nickname = nicknames.clean(fields["nickname"])
    seat = seats.named(request, nickname)
    if not seat:
        seat = seats.add_named(request, nickname)
        _spend(request, "add player", seat.player)
    return seat


@allows("GET", "POST")
def sign_out(request: HttpRequest) -> HttpResponse:
    refusal = None
    if request.method == "POST" and seats.held(request):
        try:
            return _sign_out(request)
        except Refusal as error:
            refusal = error
    seat = seats.current(request)
    if not seat:
        return redirect(request, reverse("me"))
    context = {
        "here": request.path,
        "player": seat.player,
        "strands_games": players.has_no_way_back(seat.player),
        "other_browsers": seats.other_browsers(request, seat.player).count(),
    }
    return page(request, "games/sign_out.html", context, refusal)


def _sign_out(request: HttpRequest) -> HttpResponse:
    tag = SignOutForm(request.POST).checked()["confirm"]
    if not tag:
        raise Refusal(_("Nobody was signed out: the form did not name a player of this browser."))
    seat = seats.find(request, tag)
    if not seat:
        return stale_form_page(request, tag, Refusal.status)
    seats.sign_out(request, seat.player)
    messages.success(
        request, _("Signed out of this browser: %(name)s.") % {"name": isolated(seat.player.label)}
    )
    response = redirect(request, reverse("home"))
    cookies.forget_new_link(response)  # Or a borrowed computer would keep a way back in.
    return seats.remember(request, response)


def _spend(request: HttpRequest, action: str, player: Player) -> None:
    throttle.spend(action, settings.KOSTKY_STARTS_PER_HOUR, player, request.META["REMOTE_ADDR"])


def _next_page(request: HttpRequest) -> str:
    """The path on this site that the form or the link names as `next`, or ""."""
    path = request.POST.get("next") or request.GET.get("next", "")
    is_local = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_local and path.isprintable() and len(path) <= LONGEST_PATH else ""
