"""Entering a game."""

from django.http import HttpRequest, HttpResponse

from games.display.table.game import Table
from games.domain.players import keys
from games.domain.refusals import Refusal
from games.web.responses import allows, redirect
from games.web.table.access import own_game
from games.web.table.page import table_page
from scores.domain import entries


@allows("POST")
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    game = own_game(request, slug)
    is_resent = hasattr(game, "entry")
    try:
        entry = entries.enter(game)
    except Refusal as refusal:
        return table_page(request, Table(game), refusal)
    if not is_resent:
        keys.count_offer(game.player_id)
    return redirect(request, entry.get_absolute_url())
