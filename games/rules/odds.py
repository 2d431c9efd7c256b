"""What the next roll holds in store, in numbers that a player can picture."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from games.rules.dice import POSITIONS
from games.rules.position import Hold, Move, Position
from games.rules.strategy import ONE_MORE_DIE, Kept, best_points, kept_by


class Odds(NamedTuple):
    chance: float
    """That the next roll offers a figure. No hold makes it 0."""
    points: float
    """The average of its best figure, when it offers one."""


def after(position: Position, move: Move | None) -> Odds | None:
    """None if no roll follows. After a figure, the next roll throws all six dice."""
    if move is None or not position.rolls_left:
        return None
    return _holding(kept_by(move, position.dice) if isinstance(move, Hold) else ())


def _holding(kept: Kept) -> Odds:
    throws = _throws_by_points(kept)
    scoring = throws.total() - throws[0]
    all_points = sum(points * count for points, count in throws.items())
    return Odds(scoring / throws.total(), all_points / scoring)


@cache
def _throws_by_points(kept: Kept) -> Counter[int]:
    """How many throws of the other dice give each number of points."""
    if len(kept) == len(POSITIONS):
        return Counter([best_points(kept)])
    return sum(map(_throws_by_points, ONE_MORE_DIE[kept]), Counter())
