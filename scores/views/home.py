"""The home page."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from games.domain import moves
from games.web import cookies
from games.web.responses import allows, page, wants_fragment
from scores.boards import paging
from scores.boards.board import Board, View
from scores.display import profiles

RECENT_GAMES = 5


@allows("GET")
def home(request: HttpRequest) -> HttpResponse:
    player = cookies.player_of(request)
    context: dict[str, Any] = {"player": player, "page": paging.first(Board(view=View.PLAYERS), 10)}
    if player and not wants_fragment(request):
        recent = profiles.recent_games(player, RECENT_GAMES)
        context["open_games"] = moves.open_games(player)
        context["unentered"] = profiles.unentered(recent).order_by("-score").first()
        context["moderated"] = any(game.hidden or game.masked for game in recent)
    return page(request, "scores/home.html", context, fragment="top")
