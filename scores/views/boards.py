"""The home page and the leaderboards."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from games.domain import moves
from games.domain.refusals import Refusal
from games.models import Player
from games.web import cookies
from games.web.responses import allows, page, wants_fragment
from scores.boards import paging
from scores.boards.board import Board, Cursor, View
from scores.display import profiles
from scores.models import Entry
from scores.models.periods import Period, day_of

CURSOR = re.compile(r"([0-9]{1,4})\.([0-9]{1,18})")
SLUG = re.compile(r"[0-9a-z]{1,32}")
YEARS = range(1900, 3000)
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


@allows("GET")
def leaderboard(request: HttpRequest) -> HttpResponse:
    player, refusal = cookies.player_of(request), None
    try:
        board, day = _chosen_board(request.GET)
    except Refusal as error:
        board, day, refusal = Board(), None, error
    focus = _focus(request.GET.get("around", ""), player)
    rows = _page(board, request.GET, focus)
    context = {
        "board": board,
        "page": rows,
        "dated": day not in (None, day_of()),
        "refreshes": rows.first_rank == 1 and not board.is_over and not refusal,
        "player": player,
        "focus": focus,
        "periods": [(period, _tab(period, board.view, day)) for period in Period],
        "views": [(view, _tab(board.period, view, day)) for view in View],
    }
    return page(request, "scores/board.html", context, refusal, fragment="rows")


def _chosen_board(query: QueryDict) -> tuple[Board, date | None]:
    period, view = query.get("period") or Period.ALL, query.get("view") or View.GAMES
    if period not in Period.values:
        raise Refusal(_("The period must be all, month, week or today. This is the all-time board."))
    if view not in View.values:
        raise Refusal(_("The view must be games or players. This is the all-time board."))
    day = _day(text) if (text := query.get("date")) else None
    return Board.holding(day or day_of(), Period(period), View(view)), day


def _day(text: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).year in YEARS:
            return day
    raise Refusal(_("The date must be a real day, written as YYYY-MM-DD. This is the all-time board."))


def _tab(period: Period, view: View, day: date | None) -> str:
    dated = f"&date={day}" if day and period != Period.ALL else ""
    return f"{reverse('board')}?period={period}&view={view}{dated}"


def _focus(slug: str, player: Player | None) -> Entry | None:
    """The entry that the page was opened for. One that is off the boards exists only for its player."""
    entries = Entry.objects.select_related("game").filter(game__slug=slug)
    entry = entries.first() if SLUG.fullmatch(slug) else None
    return entry if entry and (entry.listed or (player and entry.player_id == player.pk)) else None


def _page(board: Board, query: QueryDict, focus: Entry | None) -> paging.Page:
    for name, turn in (("after", paging.after), ("before", paging.before)):
        if cursor := CURSOR.fullmatch(query.get(name, "")):
            return turn(board, Cursor(int(cursor[1]), int(cursor[2])))
    return paging.around(board, Cursor.of(focus)) if focus and focus.listed else paging.first(board)
