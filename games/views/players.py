"""The views that rename a player, change between a browser's players, and sign one out."""

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.display.names import isolated
from games.domain import nicknames, throttle
from games.domain.players import keys, naming
from games.domain.refusals import Refusal
from games.models import Player
from games.web.players import cookies, sign_ins, typed_names
from games.web.players.forms import RenameForm, SignOutForm, SwitchForm
from games.web.players.missing import stale_form_page
from games.web.responses import allows, next_page, page, redirect


@allows("GET", "POST")
def rename(request: HttpRequest) -> HttpResponse:
    sign_in = sign_ins.current(request)
    if not sign_in:
        return redirect(request, reverse("me"))
    context = {"here": request.path}
    if request.method != "POST":
        return page(request, "games/players/rename.html", context)
    try:
        fields = RenameForm(request.POST).checked()
        sign_ins.check_shown(sign_in.player, fields["playing_as"])
        with transaction.atomic():
            naming.rename(sign_in.player, fields["nickname"])
            _count_against_limit(request, "rename", sign_in.player)
    except sign_ins.PlayerChanged as refusal:
        return stale_form_page(request, refusal.tag, refusal.status)
    except Refusal as refusal:
        return page(request, "games/players/rename.html", context, refusal)
    messages.success(
        request, _("Your nickname is now %(name)s.") % {"name": isolated(sign_in.player.nickname)}
    )
    return redirect(request, next_page(request) or sign_in.player.get_absolute_url())


@allows("GET", "POST")
def switch(request: HttpRequest) -> HttpResponse:
    onward = next_page(request)
    context = {"here": request.path, "next": onward}
    if request.method != "POST":
        return page(request, "games/players/switch.html", context)
    try:
        sign_in = _chosen_sign_in(request)
    except Refusal as refusal:
        return page(request, "games/players/switch.html", context, refusal)
    return sign_ins.remember(request, redirect(request, onward or reverse("home")), sign_in)


@transaction.atomic
def _chosen_sign_in(request: HttpRequest) -> sign_ins.SignIn:
    """Returns the sign-in of the player whom the form chooses or names, and adds that player if need be."""
    fields = SwitchForm(request.POST).checked()
    if fields["player"] and fields["nickname"]:
        raise Refusal(_("Choose a player or type a nickname, but not both."))
    if fields["player"]:
        sign_in = sign_ins.find(request, fields["player"])
        if not sign_in:
            raise sign_ins.NotHeld
        return sign_in
    nickname = nicknames.clean(fields["nickname"])
    sign_in = typed_names.named(request, nickname)
    if not sign_in:
        sign_in = typed_names.added(request, nickname)
        _count_against_limit(request, "add player", sign_in.player)
    return sign_in


@allows("GET", "POST")
def sign_out(request: HttpRequest) -> HttpResponse:
    refusal = None
    if request.method == "POST" and sign_ins.held(request):
        try:
            return _sign_out(request)
        except Refusal as error:
            refusal = error
    sign_in = sign_ins.current(request)
    if not sign_in:
        return redirect(request, reverse("me"))
    context = {
        "here": request.path,
        "player": sign_in.player,
        "is_bound_by_ban": sign_ins.is_bound_by_ban(request, sign_in.player),
        "has_key": sign_in.player.keys.exists(),
        "strands_games": keys.has_no_way_back(sign_in.player),
        "has_unused_link": keys.unused_links(sign_in.player).exists(),
        "other_browsers": sign_ins.other_browsers(request, sign_in.player).count(),
    }
    return page(request, "games/players/sign_out.html", context, refusal)


def _sign_out(request: HttpRequest) -> HttpResponse:
    tag = SignOutForm(request.POST).checked()["confirm"]
    if not tag:
        raise Refusal(_("Nobody was signed out: the form did not name a player of this browser."))
    sign_in = sign_ins.find(request, tag)
    if not sign_in:
        return stale_form_page(request, tag, Refusal.status)
    sign_ins.sign_out(request, sign_in.player)
    messages.success(
        request, _("Signed out of this browser: %(name)s.") % {"name": isolated(sign_in.player.label)}
    )
    response = redirect(request, reverse("home"))
    cookies.forget_carried(response)  # Otherwise a borrowed computer could still show the new key.
    return sign_ins.remember(request, response)


def _count_against_limit(request: HttpRequest, action: str, player: Player) -> None:
    throttle.spend(action, settings.KOSTKY_STARTS_PER_HOUR, player, request.META["REMOTE_ADDR"])
