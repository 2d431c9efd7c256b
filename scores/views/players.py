"""A player's page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.models import Player
from games.web.forms import valid_fields
from games.web.players import cookies
from games.web.responses import allows, page, redirect
from scores.display.history import History
from scores.display.profiles import OwnProfile, Profile
from scores.web.board_forms import HistoryPageForm


@allows("GET")
def player_page(request: HttpRequest, tag: str) -> HttpResponse:
    player = get_object_or_404(Player, tag=tag)
    mine = player == cookies.player_of(request)
    if player.banned and not mine:
        raise Http404
    asked = valid_fields(HistoryPageForm(request.GET))
    profile = Profile(player)
    history = History(player, mine, asked.get("before"), only_unentered=mine and bool(asked.get("only")))
    own = OwnProfile(profile, history) if mine else None
    context = {"player": player, "profile": profile, "own": own, "history": history}
    return page(request, "scores/player.html", context)


@allows("GET")
def me(request: HttpRequest) -> HttpResponse:
    player = cookies.player_of(request)
    return (
        redirect(request, player.get_absolute_url())
        if player
        else page(request, "scores/players/stranger.html")
    )
