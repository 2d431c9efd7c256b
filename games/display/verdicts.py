"""A move as the pages draw it, and the coach's verdict on it."""

from decimal import Decimal
from typing import NamedTuple

from games.rules.figures import Figure, positions_of
from games.rules.position import Hold, Move, Position
from games.rules.review import Step


class ShownMove(NamedTuple):
    """A move as `games/move.html` draws it."""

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


class Verdict(NamedTuple):
    made: ShownMove
    best: ShownMove
    is_best: bool
    loss: Decimal


def verdict_on(step: Step, loss: Decimal) -> Verdict:
    return Verdict(shown(step.position, step.move), shown(step.position, step.best), not step.loss, loss)


def rounded(points: float) -> Decimal:
    return round(Decimal(points), 2)
