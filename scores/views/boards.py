"""The leaderboards, as pages and as JSON."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.display.durations import whole_seconds
from games.domain.refusals import Refusal
from games.web.forms import valid_fields
from games.web.players import viewers
from games.web.responses import allows, page, public_url, wants_fragment
from scores.boards import paging
from scores.boards.board import Cursor
from scores.boards.rows import Row
from scores.display.leaderboard import Leaderboard
from scores.web.board_forms import BoardForm, BoardPageForm


@allows("GET")
def leaderboard(request: HttpRequest) -> HttpResponse:
    refusal = None
    try:
        chosen = BoardForm(request.GET).chosen()
    except Refusal as error:
        chosen = {}
        instead = _("This is the all-time board.")
        refusal = Refusal(f"{error.message} {instead}")
    position = valid_fields(BoardPageForm(request.GET))
    player = viewers.viewer_of(request)
    shown = Leaderboard(**chosen, **position, visitor=player)
    context = {
        "shown": shown,
        "board": shown.board,
        "page": shown.page,
        "player": player,
        "refreshes": shown.is_live and not refusal,
        "swapping": wants_fragment(request),
    }
    return page(request, "scores/board.html", context, refusal, fragment="board")


@allows("GET")
def leaderboard_json(request: HttpRequest) -> HttpResponse:
    """Answers with a board as JSON. It never asks who the visitor is, so any other site may read it."""
    try:
        shown = Leaderboard(**BoardForm(request.GET).chosen(), **BoardPageForm(request.GET).checked())
    except Refusal as refusal:
        return _open_to_all({"error": str(refusal.message)}, refusal.status)
    listed = paging.strictly_after(shown.board, shown.after) if shown.after else shown.page
    next_url = None
    if listed.has_next:
        query = shown.board.query(after=Cursor.of(listed.rows[-1]))
        next_url = public_url(request, reverse("board_json", query=query))
    return _open_to_all({"rows": [_as_json(rank, row) for rank, row in listed.ranked], "next": next_url})


def _as_json(rank: int, row: Row) -> dict[str, Any]:
    return {
        "rank": rank,
        "points": row.points,
        "nickname": row.nickname,
        "game": row.slug,
        "created_at": row.created_at.isoformat(),
        "duration": whole_seconds(row.duration),
    }


def _open_to_all(content: dict[str, Any], status: int = 200) -> JsonResponse:
    # No cache may answer for the site, or a hidden entry would stay in sight.
    headers = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-cache"}
    return JsonResponse(content, status=status, headers=headers)
