"""One sum explains every move: worth = points now + chance of a figure * its usual points + head start.

With n rolls left, a move's worth is its value minus par for n - 1 rolls. So the best move has the greatest
worth, and the difference between two worths is what the poorer move loses.
"""

from typing import NamedTuple

from games.rules import odds, strategy
from games.rules.position import Accept, Move, Position


class Worth(NamedTuple):
    now: int
    next_roll: float
    """The chance that the next roll makes a figure, times that figure's usual points."""
    head_start: float
    """What the dice are still good for when that roll brings no figure worth taking."""

    @property
    def total(self) -> float:
        return self.now + self.next_roll + self.head_start


def worth_of(position: Position, move: Move | None) -> Worth:
    """Splits a legal move's worth into its three parts. The move None ends the game with no figure."""
    now = position.offers[move.figure] if isinstance(move, Accept) else 0
    next_odds = odds.after(position, move)
    if next_odds is None:
        return Worth(now, 0.0, 0.0)
    total = strategy.move_value(position, move) - strategy.par(position.rolls_left - 1)
    rest = total - now - next_odds.expected_points
    return Worth(now, next_odds.expected_points, rest if rest > strategy.TOLERANCE else 0.0)
