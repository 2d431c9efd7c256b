"""A board, fifty rows at a time. A position that no longer fits leads to the nearest full page."""

from dataclasses import dataclass

from scores.boards import Board, Spot
from scores.models import Entry

PAGE_SIZE = 50
ROWS_ABOVE = 4
"""How many neighbours stand above a deep row that the page was opened for."""
BOTTOM = Spot(-1, 0)


@dataclass(frozen=True)
class Page:
    board: Board
    entries: list[Entry]
    first_rank: int
    has_next: bool

    @property
    def ranked(self) -> list[tuple[int, Entry]]:
        return list(enumerate(self.entries, start=self.first_rank))

    @property
    def next_url(self) -> str | None:
        return self.board.url(after=Spot.of(self.entries[-1])) if self.has_next else None

    @property
    def previous_url(self) -> str | None:
        return self.board.url(before=Spot.of(self.entries[0])) if self.first_rank > 1 else None


def first(board: Board, size: int = PAGE_SIZE) -> Page:
    entries = board.top(size + 1)
    return Page(board, entries[:size], 1, len(entries) > size)


def after(board: Board, spot: Spot) -> Page:
    entries = board.below(spot, PAGE_SIZE + 1)
    if not entries:
        return before(board, BOTTOM)
    return Page(board, entries[:PAGE_SIZE], board.rank(Spot.of(entries[0])), len(entries) > PAGE_SIZE)


def before(board: Board, spot: Spot) -> Page:
    entries = board.above(spot, PAGE_SIZE + 1)
    if len(entries) <= PAGE_SIZE:
        return first(board)
    has_next = bool(board.below(Spot.of(entries[-1]), 1))
    return Page(board, entries[1:], board.rank(Spot.of(entries[1])), has_next)


def around(board: Board, spot: Spot) -> Page:
    higher = board.above(spot, PAGE_SIZE)
    return first(board) if len(higher) < PAGE_SIZE else after(board, Spot.of(higher[-ROWS_ABOVE - 1]))
