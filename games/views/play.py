"""A game's table, and the moves."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from games.display.table import Table
from games.domain import moves, records
from games.domain.refusals import Outdated, Refusal
from games.web import cookies
from games.web.access import own_game, visible_game
from games.web.forms import AcceptForm, MoveForm, RollForm
from games.web.responses import allows, page, private, redirect, wants_fragment
from games.web.table_page import table_page


@allows("GET")
def table(request: HttpRequest, slug: str) -> HttpResponse:
    game, mine = visible_game(request, slug)
    return table_page(request, Table(game), mine=mine)


@allows("POST")
def roll(request: HttpRequest, slug: str) -> HttpResponse:
    return _move(request, slug, RollForm(request.POST))


@allows("POST")
def accept(request: HttpRequest, slug: str) -> HttpResponse:
    return _move(request, slug, AcceptForm(request.POST))


@allows("GET")
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    """What follows the table of an ended game, for a page on which the game has just ended."""
    game, mine = visible_game(request, slug)
    if game.is_open or not wants_fragment(request):
        return redirect(request, game.get_absolute_url())
    return page(request, "games/table/after_last_move.html", {"game": game, "mine": mine})


@allows("GET")
def record(request: HttpRequest, slug: str) -> HttpResponse:
    game, _mine = visible_game(request, slug)
    content = records.record_of(game, game.turns())
    return private(JsonResponse(content, json_dumps_params={"ensure_ascii": False}))


def _move(request: HttpRequest, slug: str, form: MoveForm) -> HttpResponse:
    game = own_game(request, slug)
    try:
        moves.play(game, form.seen(), form.chosen())
    except Outdated as refusal:  # The ticks were made on other dice, and must not carry over.
        return table_page(request, Table(game), refusal)
    except Refusal as refusal:
        return table_page(request, Table(game, ticked=form.cleaned_data.get("hold")), refusal)
    if wants_fragment(request):
        response = table_page(request, Table(game, just_moved=True))
    else:
        response = redirect(request, game.get_absolute_url())
    return cookies.remember(response, cookies.key_of(request))
