"""The chance that the next roll makes a figure, counted over every way in which the dice can fall."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from games.rules.dice import POSITIONS
from games.rules.position import Hold, Move, Position
from games.rules.strategy import ONE_MORE_DIE, Kept, best_points, kept_by


class Odds(NamedTuple):
    throws: int
    """The number of ways in which the thrown dice can fall."""
    scoring: int
    """How many of those offer a figure. No hold makes it 0."""
    all_points: int
    """The points of the best figure in each of those, added up."""

    @property
    def chance(self) -> float:
        return self.scoring / self.throws

    @property
    def usual_points(self) -> float:
        """The average points of the roll's best figure, when it offers one."""
        return self.all_points / self.scoring

    @property
    def expected_points(self) -> float:
        """The chance times the usual points, which is the average over all throws."""
        return self.all_points / self.throws


def after(position: Position, move: Move | None) -> Odds | None:
    """Returns the odds of the roll that follows the move, or None if no roll follows."""
    if move is None or not position.rolls_left:
        return None
    return of_holding(kept_by(move, position.dice) if isinstance(move, Hold) else ())


@cache
def of_holding(kept: Kept) -> Odds:
    """Returns the odds of holding these faces and throwing the other dice."""
    throws = _throws_by_points(kept)
    all_points = sum(points * count for points, count in throws.items())
    return Odds(throws.total(), throws.total() - throws[0], all_points)


@cache
def _throws_by_points(kept: Kept) -> Counter[int]:
    """Counts how many throws of the other dice give each number of points."""
    if len(kept) == len(POSITIONS):
        return Counter([best_points(kept)])
    return sum(map(_throws_by_points, ONE_MORE_DIE[kept]), Counter())
