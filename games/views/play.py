"""Starting a game, its table, and the moves."""

from collections.abc import Callable

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.utils.translation import gettext as _

from games.display.table import Table
from games.domain import moves, records
from games.domain.refusals import Outdated, Refusal
from games.rules.position import Hold, Move
from games.web import cookies, forms
from games.web.access import own_game, visible_game
from games.web.responses import allows, page, private, redirect, wants_fragment


@allows("POST")
def start(request: HttpRequest) -> HttpResponse:
    try:
        form = forms.start(request.POST)
        with transaction.atomic():
            player, key = cookies.recognise(request)
            game, is_new = moves.start(
                player,
                form.nickname,
                form.mode,
                address=request.META["REMOTE_ADDR"],
                restart=form.restart,
                replacing=form.replacing,
            )
    except Refusal as refusal:
        return page(request, "games/start.html", {"typed": request.POST}, refusal)
    if not is_new and not form.restart:
        messages.info(request, _("You have a game under way. Finish it, or give it up below."))
    return cookies.remember(redirect(request, game.get_absolute_url()), key)


@allows("GET")
def table(request: HttpRequest, slug: str) -> HttpResponse:
    game, mine = visible_game(request, slug)
    return table_page(request, Table(game), mine=mine)


@allows("POST")
def roll(request: HttpRequest, slug: str) -> HttpResponse:
    return _move(request, slug, forms.hold)


@allows("POST")
def accept(request: HttpRequest, slug: str) -> HttpResponse:
    return _move(request, slug, forms.accept)


@allows("GET")
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    """What follows the table of an ended game, for a page on which the game has just ended."""
    game, mine = visible_game(request, slug)
    if game.is_open or not wants_fragment(request):
        return redirect(request, game.get_absolute_url())
    return page(request, "games/afterwards.html", {"game": game, "mine": mine})


@allows("GET")
def record(request: HttpRequest, slug: str) -> HttpResponse:
    game, _mine = visible_game(request, slug)
    content = records.record_of(game, game.turns())
    return private(JsonResponse(content, json_dumps_params={"ensure_ascii": False}))


def table_page(
    request: HttpRequest, table: Table, refusal: Refusal | None = None, *, mine: bool = True
) -> HttpResponse:
    context = {"table": table, "game": table.game, "mine": mine, "here": table.url}
    if wants_fragment(request):
        context["swapping"] = True
        if token := request.POST.get("csrfmiddlewaretoken"):
            context["csrf_token"] = token  # It has just passed the check, and masking another is slow.
    return page(request, "games/table.html", context, refusal, fragment="game")


def _move(request: HttpRequest, slug: str, read: Callable[[QueryDict], Move]) -> HttpResponse:
    game = own_game(request, slug)
    move = None
    try:
        move = read(request.POST)
        moves.play(game, forms.seen(request.POST), move)
    except Refusal as refusal:
        # Ticks that were made on other dice must not carry over.
        ticked = move.positions if isinstance(move, Hold) and not isinstance(refusal, Outdated) else None
        return table_page(request, Table(game, ticked), refusal)
    if wants_fragment(request):
        response = table_page(request, Table(game, just_moved=True))
    else:
        response = redirect(request, game.get_absolute_url())
    return cookies.remember(response, cookies.key_of(request))
