"""Cuts a board into pages of fifty rows. A link to a position that is gone leads to the nearest full page."""

from dataclasses import dataclass
from functools import cached_property

from games.domain.names.namesakes import namesakes
from scores.boards.board import Board, Cursor
from scores.boards.rows import Row
from scores.models import Entry

PAGE_SIZE = 50
ROWS_ABOVE = 4
"""When a page is opened at one row far down the board, this many rows are shown above it."""
BOTTOM = Cursor(-1, 0)


@dataclass(frozen=True)
class Page:
    board: Board
    rows: list[Row]
    first_rank: int
    has_next: bool

    @property
    def ranked(self) -> list[tuple[int, Row]]:
        return list(enumerate(self.rows, start=self.first_rank))

    @cached_property
    def shared_names(self) -> set[str]:
        """The names on this page that look like another player's, and so need a tag beside them."""
        named_players = {(row.likeness, row.player_id) for row in self.rows}
        return namesakes(name for name, _player_id in named_players)

    def rank_of(self, entry: Entry) -> int | None:
        """Returns the entry's rank, or None if it has no row on this page."""
        return next((rank for rank, row in self.ranked if row.id == entry.pk), None)

    @property
    def next_url(self) -> str | None:
        return self.board.url(after=Cursor.of(self.rows[-1])) if self.has_next else None

    @property
    def previous_url(self) -> str | None:
        return self.board.url(before=Cursor.of(self.rows[0])) if self.first_rank > 1 else None


def first(board: Board, size: int | None = None) -> Page:
    size = size or PAGE_SIZE
    rows = board.top(size + 1)
    return Page(board, rows[:size], 1, len(rows) > size)


def after(board: Board, cursor: Cursor) -> Page:
    """Returns the page that follows the cursor, or the last page if nothing follows it."""
    page = strictly_after(board, cursor)
    return page if page.rows else before(board, BOTTOM)


def strictly_after(board: Board, cursor: Cursor) -> Page:
    """Returns the page that follows the cursor, even if it is empty, so a program never gets a row twice."""
    rows = board.below(cursor, PAGE_SIZE + 1)
    first_rank = board.rank(Cursor.of(rows[0])) if rows else 1
    return Page(board, rows[:PAGE_SIZE], first_rank, len(rows) > PAGE_SIZE)


def before(board: Board, cursor: Cursor) -> Page:
    """Returns the page that ends just before the cursor, or the first page if that one would not be full."""
    rows = board.above(cursor, PAGE_SIZE + 1)
    if len(rows) <= PAGE_SIZE:
        return first(board)
    has_next = bool(board.below(Cursor.of(rows[-1]), 1))
    return Page(board, rows[1:], board.rank(Cursor.of(rows[1])), has_next)


def around(board: Board, cursor: Cursor) -> Page:
    """Returns a page that has the cursor's row near its top, or the first page if the row is on it."""
    rank = board.rank(cursor)
    if rank <= PAGE_SIZE:
        return first(board)
    higher = board.above(cursor, ROWS_ABOVE)
    just_above = Cursor(cursor.points, cursor.id + 1)
    rows = higher + board.below(just_above, PAGE_SIZE + 1 - len(higher))
    return Page(board, rows[:PAGE_SIZE], rank - len(higher), len(rows) > PAGE_SIZE)
