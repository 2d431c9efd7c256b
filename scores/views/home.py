"""The home page."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from games.display.daily.day import Day
from games.display.rooms.own_rooms import own_rooms
from games.domain.daily import days
from games.domain.table import moves
from games.web.players import cookies
from games.web.responses import allows, page, wants_fragment
from scores.boards import paging
from scores.boards.board import Board, View
from scores.display import history

ROOMS_SHOWN = 5
RECENT_GAMES = 5


@allows("GET")
def home(request: HttpRequest) -> HttpResponse:
    player = cookies.player_of(request)
    context: dict[str, Any] = {"player": player, "page": paging.first(Board(view=View.PLAYERS), 10)}
    if player and not wants_fragment(request):
        recent = player.games.order_by("-id").values_list("hidden", "masked")[:RECENT_GAMES]
        context |= {
            "open_games": moves.open_games(player),
            "unentered": history.game_to_enter(player),
            "moderated": any(hidden or masked for hidden, masked in recent),
            "own_rooms": own_rooms(player)[:ROOMS_SHOWN],
            "day": Day(days.today(), player),
        }
    return page(request, "scores/home.html", context, fragment="top")
