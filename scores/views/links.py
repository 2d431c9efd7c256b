"""Making a private link, and opening one."""

import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.domain.refusals import Refusal
from games.models import Player
from games.web import cookies
from games.web.responses import allows, error_page, page, public_url, redirect
from scores.domain import private_links
from scores.web.link_forms import FollowLinkForm, OwnLinkForm

# The server keeps no token, so a new one rides in a cookie to the page that shows it.
NEW_LINK_COOKIE = "kostky_new_link"
NEW_LINK_SECONDS = 300


@allows("GET", "POST")
def own_link(request: HttpRequest) -> HttpResponse:
    player = cookies.player_of(request)
    if not player:
        return redirect(request, reverse("me"))
    refusal = None
    if request.method == "POST":
        try:
            return _replace_link(request, player)
        except Refusal as error:
            refusal = error
    context: dict[str, object] = {"player": player, "other_browsers": player.browsers.count() - 1}
    token = request.COOKIES.get(NEW_LINK_COOKIE, "")
    if private_links.owner_of(token) == player:
        link = public_url(request, reverse("follow_link", args=[token]))
        context["link"] = link
        context["qr_code"] = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass=None)
    return page(request, "scores/own_link.html", context, refusal)


def _replace_link(request: HttpRequest, player: Player) -> HttpResponse:
    sign_out = OwnLinkForm(request.POST).checked()["sign_out"]
    token = private_links.replace(player, keep_only=cookies.key_of(request) if sign_out else None)
    response = redirect(request, request.path)
    response.set_cookie(
        NEW_LINK_COOKIE,
        token,
        max_age=NEW_LINK_SECONDS,
        path=request.path,
        httponly=True,
        samesite="Strict",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


@allows("GET", "POST")
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    owner = private_links.owner_of(token)
    if not owner:
        message = _("This private link is incomplete, or has been replaced by a newer one.")
        return error_page(request, 404, _("The link does not work"), message)
    visitor = cookies.player_of(request)
    has_history = visitor is not None and visitor != owner and visitor.games.exists()
    context = {"owner": owner, "visitor": visitor, "has_history": has_history, "here": request.path}
    if request.method != "POST":
        return page(request, "scores/follow_link.html", context)
    try:
        history = FollowLinkForm(request.POST).checked()["history"] if has_history else "merge"
    except Refusal as refusal:
        return page(request, "scores/follow_link.html", context, refusal)
    key = private_links.follow(owner, visitor, cookies.key_of(request), merge=history == "merge")
    messages.success(request, _("Welcome back. Your games are now in this browser too."))
    return cookies.remember(redirect(request, owner.get_absolute_url()), key)
