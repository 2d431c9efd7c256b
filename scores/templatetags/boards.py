"""What the pages of `games` and the admin show of the boards."""

from typing import Any, NamedTuple

from django import template

from games.models import Game
from scores.boards.board import Board, Cursor, View
from scores.boards.paging import Page
from scores.models import Entry
from scores.models.periods import Period, day_of

register = template.Library()


class Place(NamedTuple):
    rank: int
    url: str


class Places(NamedTuple):
    day: Place
    all_time: Place
    is_today: bool


class Result(NamedTuple):
    """Where a game with no roll left stands, or would stand."""

    entry: Entry | None
    places: Places | None = None
    can_enter: bool = False
    is_personal_best: bool = False


@register.simple_tag
def places_of(entry: Entry, page: Page | None = None) -> Places:
    """A page that shows the entry knows one of its ranks already."""
    known = {(page.board, row.id): rank for rank, row in page.ranked} if page else {}
    cursor, slug = Cursor.of(entry), entry.game.slug
    day, all_time = (
        Place(known.get((board, cursor.id)) or board.rank(cursor), board.url(around=slug) + "#you")
        for board in (Board.holding(entry.day, Period.TODAY), Board())
    )
    return Places(day, all_time, entry.day == day_of())


@register.simple_tag
def result_of(game: Game) -> Result:
    if game.rolls_left or game.is_practice:
        return Result(None)
    if game.is_open:  # A last figure is on offer, so the score is not final.
        return Result(None, can_enter=not game.player.banned)
    if hasattr(game, "entry"):
        return Result(game.entry, places_of(game.entry) if game.entry.listed else None)
    if not game.is_public:
        return Result(None)
    ended = day_of(game.ended_at)
    day, all_time = (
        Place(board.place_for(game.score), "") for board in (Board.holding(ended, Period.TODAY), Board())
    )
    beaten = Entry.objects.filter(player=game.player_id, best_of_all=True, points__lt=game.score)
    return Result(None, Places(day, all_time, ended == day_of()), True, beaten.exists())


@register.inclusion_tag("scores/leaders.html")
def leaders(game: Game) -> dict[str, Any]:
    return {"rows": Board(view=View.PLAYERS).top(10), "player_id": game.player_id}


@register.simple_tag
def queue_length() -> int:
    return Entry.objects.filter(queued=True).count()
