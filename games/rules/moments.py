"""What many games have in common: the moments at which players chose, and the habit that cost them most."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from games.rules.dice import Dice, positions_showing
from games.rules.position import Hold, Position
from games.rules.review import Step
from games.rules.strategy import kept_by
from games.rules.thumb import Rule

FEWEST_TO_FACE = 3
COSTLIEST = 3


@dataclass(frozen=True, slots=True)
class Moment:
    """A hand with so many rolls left, and what was chosen there."""

    position: Position
    """Its dice are in rising order."""
    choices: Counter[Step]

    @property
    def faced(self) -> int:
        return self.choices.total()

    @property
    def lost(self) -> float:
        return sum(step.loss * players for step, players in self.choices.items())


def costliest_moments(steps: Iterable[Step]) -> list[Moment]:
    """Of those that at least three players faced, and that cost something."""
    choices: defaultdict[Position, Counter[Step]] = defaultdict(Counter)
    for step in steps:
        if step.move:
            in_order = _in_order(step)
            choices[in_order.position][in_order] += 1
    moments = [Moment(position, made) for position, made in choices.items()]
    costly = [moment for moment in moments if moment.faced >= FEWEST_TO_FACE and moment.lost]
    return sorted(costly, key=lambda moment: (-moment.lost, -moment.position.rolls_left))[:COSTLIEST]


def costliest_habit(steps: Iterable[Step]) -> tuple[Rule, float] | None:
    """The rule whose breaking lost most, and how much."""
    losses: defaultdict[Rule, float] = defaultdict(float)
    for step in steps:
        rule = step.broken_rule
        if rule:
            losses[rule] += step.loss
    return max(losses.items(), key=lambda item: item[1], default=None)


def _in_order(step: Step) -> Step:
    """The same choice on the sorted hand, so that equal choices are equal steps."""
    hand: Dice = tuple(sorted(step.position.dice))
    move = step.move
    if isinstance(move, Hold):
        move = Hold(frozenset(positions_showing(kept_by(move, step.position.dice), hand)))
    return Step(Position(hand, step.position.rolls_left), move)
