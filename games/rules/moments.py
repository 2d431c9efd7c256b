"""What many games have in common: the moments at which players chose, and the habit that cost them most."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from games.rules.dice import Dice, positions_showing
from games.rules.position import Hold, Position
from games.rules.review import Step
from games.rules.strategy import kept_by
from games.rules.thumb import Rule

FEWEST_TO_FACE = 3
COSTLIEST = 3

Kind = TypeVar("Kind")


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


@dataclass(frozen=True)
class Group(Generic[Kind]):
    kind: Kind
    steps: list[Step]
    """The costliest first."""

    @property
    def lost(self) -> float:
        return sum(step.loss for step in self.steps)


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


def by_cost(steps: Iterable[Step], kind_of: Callable[[Step], Kind | None]) -> list[Group[Kind]]:
    """The steps that have a kind, grouped by it. The group that lost most comes first."""
    groups: defaultdict[Kind, list[Step]] = defaultdict(list)
    for step in sorted(steps, key=lambda step: -step.loss):
        kind = kind_of(step)
        if kind is not None:
            groups[kind].append(step)
    return sorted((Group(kind, alike) for kind, alike in groups.items()), key=lambda group: -group.lost)


def costliest_habit(steps: Iterable[Step]) -> Group[Rule] | None:
    """The breaches of the rule whose breaking lost most."""
    return next(iter(by_cost(steps, lambda step: step.broken_rule)), None)


def _in_order(step: Step) -> Step:
    """The same choice on the sorted hand, so that equal choices are equal steps."""
    hand: Dice = tuple(sorted(step.position.dice))
    move = step.move
    if isinstance(move, Hold):
        move = Hold(frozenset(positions_showing(kept_by(move, step.position.dice), hand)))
    return Step(Position(hand, step.position.rolls_left), move)
