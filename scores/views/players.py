"""A player's page, and their own data."""

import re

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from games.domain.refusals import Refusal
from games.models import Player
from games.web import cookies
from games.web.responses import allows, page, private, redirect
from scores.display.profiles import Profile
from scores.domain import personal_data


@allows("GET")
def player_page(request: HttpRequest, tag: str) -> HttpResponse:
    player = get_object_or_404(Player, tag=tag)
    mine = player == cookies.player_of(request)
    if player.banned and not mine:
        raise Http404
    before = re.fullmatch(r"[0-9]{1,18}", request.GET.get("before", ""))
    profile = Profile(player, int(before[0]) if before else None, mine)
    return page(request, "scores/player.html", {"player": player, "profile": profile, "mine": mine})


@allows("GET")
def me(request: HttpRequest) -> HttpResponse:
    player = cookies.player_of(request)
    return redirect(request, player.get_absolute_url()) if player else page(request, "scores/stranger.html")


@allows("GET")
def privacy(request: HttpRequest) -> HttpResponse:
    return page(request, "scores/privacy.html", {"player": cookies.player_of(request)})


@allows("GET")
def download(request: HttpRequest) -> HttpResponseBase:
    if not (player := cookies.player_of(request)):
        return redirect(request, reverse("me"))
    response = StreamingHttpResponse(personal_data.download(player), content_type="application/json")
    response["Content-Disposition"] = f'attachment; filename="kostky-{player.tag}.json"'
    return private(response)


@allows("GET", "POST")
def delete(request: HttpRequest) -> HttpResponse:
    if not (player := cookies.player_of(request)):
        return redirect(request, reverse("me"))
    context = {"player": player, "here": request.path}
    if request.method != "POST":
        return page(request, "scores/delete.html", context)
    if request.POST.get("confirm") != player.tag:
        return page(request, "scores/delete.html", context, Refusal(_("Tick the box to confirm.")))
    personal_data.delete(player)
    messages.success(request, _("Your data has been deleted."))
    response = redirect(request, reverse("home"))
    if not player.banned:
        response.delete_cookie(cookies.COOKIE)
    return response
