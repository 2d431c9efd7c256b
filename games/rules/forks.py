"""Finds the rolls at which two games had the same dice and made different moves.

After such a roll their dice differ, until both throw all six again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from games.rules.replay import Turn
from games.rules.review import Step, steps_of


@dataclass(frozen=True, slots=True)
class Fork:
    """A roll at which two games had the same dice, and their players made different moves."""

    one: Step
    other: Step
    swing: int
    """The points that `one` gained on `other` from here to the next fork."""

    @property
    def number(self) -> int:
        return self.one.position.roll_number


def forks(one: Sequence[Turn], other: Sequence[Turn]) -> list[Fork]:
    """Finds the forks of two games with the same secret, as far as both were played."""
    steps = list(zip(steps_of(one), steps_of(other), strict=False))
    starts = [
        index
        for index, (first, second) in enumerate(steps)
        if first.position.dice == second.position.dice and first.move != second.move
    ]
    found = []
    for start, end in zip_longest(starts, starts[1:], fillvalue=len(steps)):
        swing = sum(one[index].points - other[index].points for index in range(start, end))
        found.append(Fork(*steps[start], swing))
    return found


def decisive(found: Sequence[Fork], lead: int) -> Fork | None:
    """Returns the fork that did most for the winner, or None. `lead` is by how much `one` won."""
    helpful = [fork for fork in found if fork.swing * lead > 0]
    return max(helpful, key=lambda fork: abs(fork.swing), default=None)
