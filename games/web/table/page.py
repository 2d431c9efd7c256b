"""The answer that shows a game's table: the whole page, or for HTMX only `#game`."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.display.table.game import Table
from games.display.table.rivalry import rivalry_of
from games.domain.refusals import Refusal
from games.domain.table import moves
from games.models import Game, Mode
from games.web.players import cookies
from games.web.responses import page, private, wants_fragment
from games.web.rooms import at_table


def table_page(
    request: HttpRequest,
    table: Table,
    refusal: Refusal | None = None,
    *,
    mine: bool = True,
    whole: bool = False,
) -> HttpResponse:
    swapping = wants_fragment(request) and not whole
    context: dict[str, Any] = {
        "table": table,
        "game": table.game,
        "mine": mine,
        "swapping": swapping,
        "layout": "games/table/swap.html" if swapping else "base.html",
        "here": table.game.get_absolute_url,
    }
    viewer = table.game.player if mine else cookies.player_of(request)
    context["rivalry"] = rivalry_of(table.game, viewer)
    if viewer and not mine:
        context["viewers_open_game"] = moves.open_games(viewer).filter(mode=Mode.RANKED).first()
    if mine and table.game.is_in_room:
        context |= at_table.context_of(request, table.game)
    return private(page(request, settings.TABLE_TEMPLATE, context, refusal))


def table_news(request: HttpRequest, game: Game) -> HttpResponse:
    """The answer to a table's poll: what it shows of the room, or all of it once the game's phase is over."""
    context = at_table.context_of(request, game)
    if request.GET.get("phase") != context["phase"]:
        return table_page(request, Table(game), whole=True)
    return page(request, "games/rooms/at_table.html#news", {"game": game, **context})
