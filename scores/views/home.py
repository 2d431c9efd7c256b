"""The home page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.display.daily.day import Day
from games.display.rooms.own_rooms import own_rooms
from games.display.table.opponents import next_game_of
from games.domain.daily import days
from games.domain.refusals import Refusal
from games.domain.table import moves, races
from games.models import Player
from games.web.players import viewers
from games.web.responses import allows, page, redirect, wants_fragment
from games.web.table.forms import DismissRacesForm
from scores.boards import paging
from scores.boards.board import Board, View
from scores.display import history

RECENT_GAMES = 5


@allows("GET")
def home(request: HttpRequest) -> HttpResponse:
    return _home_page(request, viewers.viewer_of(request))


@allows("POST")
def dismiss_races(request: HttpRequest) -> HttpResponse:
    actor = viewers.actor_of(request)
    player = actor.player if actor else None
    try:
        until = DismissRacesForm(request.POST).checked()["until"]
    except Refusal as refusal:
        return _home_page(request, player, refusal)
    if player:
        races.dismiss(player, until)
    return redirect(request, reverse("home"))


def _home_page(request: HttpRequest, player: Player | None, refusal: Refusal | None = None) -> HttpResponse:
    """Draws the home page. A poll gets the best players, or with `part=waiting` what waits for the player."""
    part = "waiting" if request.GET.get("part") == "waiting" else "top"
    is_poll = wants_fragment(request)
    context: dict[str, Any] = {"player": player, "is_poll": is_poll}
    if part == "top" or not is_poll:
        context["page"] = paging.first(Board(view=View.PLAYERS), 10)
    if player and (part == "waiting" or not is_poll):
        recent = player.games.order_by("-id").values_list("hidden", "masked")[:RECENT_GAMES]
        open_games = list(moves.open_games(player))
        start = next_game_of(player, open_games) if player.reusable_nickname else None
        context |= {
            "start": start,
            "open_games": [game for game in open_games if not start or game != start.open_game],
            "unentered": history.game_to_enter(player),
            "moderated": any(hidden or masked for hidden, masked in recent),
            "rooms": own_rooms(player),
            "races": races.news_for(player),
            "day": Day(days.today(), player),
        }
    return page(request, "scores/home.html", context, refusal, fragment=part)
