"""A move and its points, as the pages draw them."""

from typing import NamedTuple

from games.rules.figures import Figure, positions_of
from games.rules.position import Hold, Move, Position


class ShownMove(NamedTuple):
    """A move as the tag `show_move` draws it."""

    position: Position
    held: tuple[int, ...] | None = None
    figure: Figure | None = None

    @property
    def points(self) -> int | None:
        return self.position.offers[self.figure] if self.figure else None

    @property
    def held_faces(self) -> list[int]:
        return sorted(self.position.dice[at] for at in self.held or ())

    @property
    def scoring(self) -> tuple[int, ...] | None:
        return positions_of(self.figure, self.position.dice) if self.figure else None


def shown(position: Position, move: Move | None) -> ShownMove:
    if isinstance(move, Hold):
        return ShownMove(position, held=tuple(sorted(move.positions)))
    return ShownMove(position, figure=move.figure if move else None)
