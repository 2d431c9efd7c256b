"""A board, fifty rows at a time. A position that no longer fits leads to the nearest full page."""

from dataclasses import dataclass

from scores.boards.board import Board, Cursor
from scores.boards.rows import Row

PAGE_SIZE = 50
ROWS_ABOVE = 4
"""How many neighbours stand above a deep row that the page was opened for."""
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

    @property
    def next_url(self) -> str | None:
        return self.board.url(after=Cursor.of(self.rows[-1])) if self.has_next else None

    @property
    def previous_url(self) -> str | None:
        return self.board.url(before=Cursor.of(self.rows[0])) if self.first_rank > 1 else None


def first(board: Board, size: int = PAGE_SIZE) -> Page:
    rows = board.top(size + 1)
    return Page(board, rows[:size], 1, len(rows) > size)


def after(board: Board, cursor: Cursor) -> Page:
    rows = board.below(cursor, PAGE_SIZE + 1)
    if not rows:
        return before(board, BOTTOM)
    return Page(board, rows[:PAGE_SIZE], board.rank(Cursor.of(rows[0])), len(rows) > PAGE_SIZE)


def before(board: Board, cursor: Cursor) -> Page:
    rows = board.above(cursor, PAGE_SIZE + 1)
    if len(rows) <= PAGE_SIZE:
        return first(board)
    has_next = bool(board.below(Cursor.of(rows[-1]), 1))
    return Page(board, rows[1:], board.rank(Cursor.of(rows[1])), has_next)


def around(board: Board, cursor: Cursor) -> Page:
    rank = board.rank(cursor)
    if rank <= PAGE_SIZE:
        return first(board)
    higher = board.above(cursor, ROWS_ABOVE)
    just_above = Cursor(cursor.points, cursor.id + 1)
    rows = higher + board.below(just_above, PAGE_SIZE + 1 - len(higher))
    return Page(board, rows[:PAGE_SIZE], rank - len(higher), len(rows) > PAGE_SIZE)
