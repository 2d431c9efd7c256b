"""The answer that shows a game's table: the whole page, or for HTMX only `#game`."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.display.table import Table
from games.domain.refusals import Refusal
from games.web.responses import page, wants_fragment


def table_page(
    request: HttpRequest, table: Table, refusal: Refusal | None = None, *, mine: bool = True
) -> HttpResponse:
    swapping = wants_fragment(request)
    context = {
        "table": table,
        "game": table.game,
        "mine": mine,
        "swapping": swapping,
        "layout": "games/table/swap.html" if swapping else "base.html",
        "here": table.game.get_absolute_url,
    }
    return page(request, settings.TABLE_TEMPLATE, context, refusal)
