"""Where a game stands on the boards, or would stand."""

from typing import NamedTuple

from games.models import Game
from scores.boards.board import Board, Cursor
from scores.boards.paging import Page
from scores.models import Entry
from scores.models.periods import Period, day_of


class Place(NamedTuple):
    rank: int
    url: str = ""


class Places(NamedTuple):
    day: Place
    all_time: Place
    is_today: bool


class Result(NamedTuple):
    """Where a game with no roll left stands, or would stand."""

    entry: Entry | None = None
    places: Places | None = None
    can_enter: bool = False
    is_personal_best: bool = False


def places_of(entry: Entry, page: Page | None = None) -> Places:
    """A page that shows the entry knows one of its ranks already."""
    ranks_on_page = {row.id: rank for rank, row in page.ranked} if page else {}

    def place_on(board: Board) -> Place:
        is_on_page = page is not None and page.board == board and entry.pk in ranks_on_page
        rank = ranks_on_page[entry.pk] if is_on_page else board.rank(Cursor.of(entry))
        return Place(rank, board.url(around=entry.game.slug) + "#you")

    return Places(
        day=place_on(Board.holding(entry.day, Period.TODAY)),
        all_time=place_on(Board()),
        is_today=entry.day == day_of(),
    )


def result_of(game: Game) -> Result:
    if game.rolls_left or not game.is_ranked:
        return Result()
    if game.is_open:  # A last figure is on offer, so the score is not final.
        return Result(can_enter=not game.player.banned)
    if hasattr(game, "entry"):
        return Result(game.entry, places_of(game.entry) if game.entry.listed else None)
    if not game.is_public:
        return Result()
    day = day_of(game.ended_at)
    places = Places(
        day=Place(Board.holding(day, Period.TODAY).place_for(game.score)),
        all_time=Place(Board().place_for(game.score)),
        is_today=day == day_of(),
    )
    beaten = Entry.objects.filter(player=game.player_id, best_of_all=True, points__lt=game.score)
    return Result(places=places, can_enter=True, is_personal_best=beaten.exists())
