"""The answer that shows a game's table: the whole page, or for HTMX only what a move changes."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django_htmx.http import reselect, retarget

from games.display.daily.day import Day
from games.display.table.ending import Ending
from games.display.table.game import Table
from games.display.table.opponents import match_of
from games.display.table.rivalry import rivalry_of
from games.domain.refusals import Refusal
from games.models import Game
from games.web.daily.page import shown_day
from games.web.players import cookies
from games.web.responses import page, wants_fragment
from games.web.rooms import at_table


def table_page(
    request: HttpRequest,
    table: Table,
    refusal: Refusal | None = None,
    *,
    mine: bool = True,
    whole: bool = False,
) -> HttpResponse:
    game = table.game
    viewer = game.player if mine else cookies.player_of(request)
    rivalry = rivalry_of(game, viewer)
    match = match_of(game, is_mine=mine)
    room = at_table.context_of(request, game) if mine and game.is_in_room else {}
    is_at_rooms_table = "at_table" in room
    is_pupil = is_at_rooms_table and room["at_table"].is_pupil
    day = _days_results(request, game) if mine else None
    context: dict[str, Any] = {
        "table": table,
        "game": game,
        "mine": mine,
        "rivalry": rivalry,
        "match": match,
        "ending": None
        if game.is_open
        else Ending(table, viewer, rivalry, match, day, is_at_rooms_table, is_pupil),
        "shows_score_slip": not is_pupil,
        "swapping": wants_fragment(request) and not whole,
        "replay_comes_later": wants_fragment(request),
        "here": game.get_absolute_url,
        "at_table": None,
        **room,
    }
    return page(request, "games/table/page.html", context, refusal, fragment="" if whole else "move")


def _days_results(request: HttpRequest, game: Game) -> Day | None:
    """Returns the day's results for an ended game on a day's dice, and None for any other game."""
    if game.is_open or not (game.counts and game.deal and game.deal.day):
        return None
    return shown_day(request, game.deal.day, game.player)


def table_news(request: HttpRequest, game: Game) -> HttpResponse:
    """Answers a table's poll with what it shows of the room, or with all of it once its phase is over."""
    context = at_table.context_of(request, game)
    if "at_table" in context and request.GET.get("phase") == context["phase"]:
        return page(request, "games/rooms/at_table.html#news", {"game": game, "swapping": True, **context})
    return reselect(retarget(table_page(request, Table(game), whole=True), "#main"), "#main")
