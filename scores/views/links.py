"""Making a private link, and opening one."""

import segno
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.domain.players import keys, locks
from games.domain.refusals import Refusal
from games.models import Player
from games.web.players import cookies, sign_ins
from games.web.players.missing import stale_form_page
from games.web.responses import allows, error_page, page, public_url, redirect
from scores.domain import merging, private_links
from scores.web.link_forms import FollowLinkForm, History, OwnLinkForm


@allows("GET", "POST")
def own_link(request: HttpRequest) -> HttpResponse:
    player = cookies.player_of(request)
    if not player:
        return redirect(request, reverse("me"))
    refusal = None
    if request.method == "POST":
        try:
            return _replace_link(request, player)
        except sign_ins.PlayerChanged as error:
            return stale_form_page(request, error.tag, error.status)
        except Refusal as error:
            refusal = error
    context: dict[str, object] = {
        "here": request.path,
        "player": player,
        "version": private_links.version(player),
        "other_browsers": sign_ins.other_browsers(request, player).count(),
    }
    token = request.COOKIES.get(cookies.NEW_LINK_COOKIE, "")
    if private_links.owner_of(token) == player:
        link = public_url(request, reverse("follow_link", args=[token]))
        context["link"] = link
        context["qr_code"] = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass=None)
    return page(request, "scores/own_link.html", context, refusal)


def _replace_link(request: HttpRequest, player: Player) -> HttpResponse:
    fields = OwnLinkForm(request.POST).checked()
    sign_ins.check_shown(player, fields["playing_as"])
    signing_out = sign_ins.other_browsers(request, player) if fields["sign_out"] else None
    token = private_links.replace(player, replacing=fields["replacing"], signing_out=signing_out)
    response = redirect(request, request.path)
    cookies.carry_new_link(response, token)
    return response


@allows("GET", "POST")
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    owner = private_links.owner_of(token)
    if not owner:
        message = _("This private link is incomplete, or has been replaced by a newer one.")
        return error_page(request, 404, _("The link does not work"), message)
    visitor = cookies.player_of(request)
    refusal = None
    if request.method == "POST":
        try:
            sign_in = _follow(request, owner)
        except sign_ins.PlayerChanged as error:
            return stale_form_page(request, error.tag, error.status)
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, _("Welcome back. Your games are now in this browser too."))
            return sign_ins.remember(request, redirect(request, owner.get_absolute_url()), sign_in)
    context = {
        "here": request.path,
        "owner": owner,
        "visitor": visitor,
        "is_held": sign_ins.find(request, owner.tag) is not None,
        "has_choice": visitor and _is_someone(visitor),
        "strands_games": visitor and keys.has_no_way_back(visitor),
    }
    return page(request, "scores/follow_link.html", context, refusal)


def _is_someone(player: Player) -> bool:
    """A visitor who has only sent a report is a player too, but has nothing to choose about."""
    return bool(player.nickname) or player.games.exists()


def _follow(request: HttpRequest, owner: Player) -> sign_ins.SignIn:
    """Gives the browser a seat for the link's owner, and deals with its current player as they chose."""
    visitor = sign_ins.current(request)
    held = sign_ins.find(request, owner.tag)
    if not visitor or visitor.player == owner:
        return held or _add(request, owner)

    must_choose = not held and visitor.player.games.exists()
    fields = FollowLinkForm(request.POST, must_choose=must_choose).checked()
    history = fields["history"] or (History.KEEP if _is_someone(visitor.player) else History.MERGE)
    if history == History.KEEP:
        return held or _add(request, owner)

    sign_ins.check_shown(visitor.player, fields["playing_as"])
    if history == History.MERGE:
        merging.merge(visitor.player, owner)
    else:
        private_links.leave_behind(visitor.player, sign_ins.this_browser(request, visitor.player), owner)
    return sign_ins.SignIn(owner, visitor.key)


@transaction.atomic
def _add(request: HttpRequest, owner: Player) -> sign_ins.SignIn:
    return sign_ins.add(request, locks.lock_player(owner.pk))
