"""A move's worth as the pages show it: in tenths of a point, with parts that add up."""

from decimal import Decimal
from typing import NamedTuple

from games.display.points import in_tenths
from games.rules import odds
from games.rules.position import Move, Position
from games.rules.review import Step
from games.rules.worth import Worth, worth_of


class Sum(NamedTuple):
    exact: Worth
    odds: odds.Odds | None
    """The odds of the next roll, or None if no roll follows."""

    @property
    def now(self) -> int:
        return self.exact.now

    @property
    def next_roll(self) -> Decimal:
        return in_tenths(self.exact.next_roll)

    @property
    def head_start(self) -> Decimal:
        """What remains of the rounded worth after the points now and those of the next roll.

        It absorbs the rounding, so that the three parts always add up.
        """
        return self.worth - self.now - self.next_roll

    @property
    def worth(self) -> Decimal:
        return in_tenths(self.exact.total)

    @property
    def percent(self) -> int:
        return round(100 * self.odds.chance) if self.odds else 0


def sum_of(position: Position, move: Move | None) -> Sum:
    return Sum(worth_of(position, move), odds.after(position, move))


def price_of(step: Step) -> Decimal:
    """Returns what the move cost, as the difference between the two worths that its explanation shows."""
    return sum_of(step.position, step.best).worth - sum_of(step.position, step.move).worth
