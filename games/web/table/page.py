"""The answer that shows a game's table: the whole page, or for HTMX only what a move changes."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from games.display.table.ending import Ending
from games.display.table.game import Table
from games.display.table.rivalry import rivalry_of
from games.domain.refusals import Refusal
from games.models import Game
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
    room = at_table.context_of(request, game) if mine and game.is_in_room else {}
    is_at_rooms_table = "at_table" in room
    is_pupil = is_at_rooms_table and room["at_table"].round.is_pupil
    context: dict[str, Any] = {
        "table": table,
        "game": game,
        "mine": mine,
        "rivalry": rivalry,
        "ending": None if game.is_open else Ending(table, viewer, rivalry, is_at_rooms_table, is_pupil),
        "has_papers": not is_pupil,
        "swapping": wants_fragment(request) and not whole,
        "replay_comes_later": wants_fragment(request),
        "here": game.get_absolute_url,
        "at_table": None,
        **room,
    }
    return page(request, "games/table/page.html", context, refusal, fragment="" if whole else "move")


def table_news(request: HttpRequest, game: Game) -> HttpResponse:
    """The answer to a table's poll: what it shows of the room, or all of it once the game's phase is over."""
    context = at_table.context_of(request, game)
    if request.GET.get("phase") != context["phase"]:
        return table_page(request, Table(game), whole=True)
    return page(request, "games/rooms/at_table.html#news", {"game": game, **context})
