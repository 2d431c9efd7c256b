"""The leaderboards."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.domain.refusals import Refusal
from games.models import Player
from games.web import cookies
from games.web.forms import valid_fields
from games.web.responses import allows, page
from scores.boards import paging
from scores.boards.board import Board, Cursor, View
from scores.models import Entry
from scores.models.periods import Period, day_of
from scores.web.board_forms import BoardForm, BoardPageForm


@allows("GET")
def leaderboard(request: HttpRequest) -> HttpResponse:
    player = cookies.player_of(request)
    refusal = None
    try:
        chosen = BoardForm(request.GET).checked()
        day = chosen["date"]
        board = Board.holding(day or day_of(), chosen["period"], chosen["view"])
    except Refusal as error:
        board, day, refusal = Board(), None, error
    position = valid_fields(BoardPageForm(request.GET))
    focus = _focus(position.get("around"), player)
    rows = _page(board, position, focus)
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


def _tab(period: Period, view: View, day: date | None) -> str:
    query = {"period": period.value, "view": view.value}
    if day and period != Period.ALL:
        query["date"] = day.isoformat()
    return reverse("board", query=query)


def _focus(slug: str | None, player: Player | None) -> Entry | None:
    """The entry that the page was opened for. One that is off the boards exists only for its player."""
    entry = Entry.objects.select_related("game").filter(game__slug=slug).first() if slug else None
    if entry is None:
        return None
    is_own = player is not None and entry.player_id == player.pk
    return entry if entry.listed or is_own else None


def _page(board: Board, position: dict[str, Any], focus: Entry | None) -> paging.Page:
    if position.get("after"):
        return paging.after(board, position["after"])
    if position.get("before"):
        return paging.before(board, position["before"])
    if focus and focus.listed:
        return paging.around(board, Cursor.of(focus))
    return paging.first(board)
