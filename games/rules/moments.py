"""What many games have in common: the moments at which players chose, and the habit that cost them most."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from games.rules.dice import Dice, positions_showing
from games.rules.position import Hold, Position
from games.rules.review import Step
from games.rules.strategy import Kept, kept_by
from games.rules.thumb import Rule

FEWEST_TO_FACE = 3

Kind = TypeVar("Kind")


@dataclass(frozen=True, slots=True)
class Moment:
    """One position that players met, with the moves that they chose in it."""

    position: Position
    """Its dice are in rising order."""
    choices: Counter[Step]

    @property
    def faced(self) -> int:
        return self.choices.total()

    @property
    def lost(self) -> float:
        return sum(step.loss * players for step, players in self.choices.items())

    @property
    def mistakes(self) -> list[Step]:
        """The wrong choices, the commonest first. Of two that are as common, the costlier comes first."""
        wrong = [step for step in self.choices if step.is_mistake]
        return sorted(wrong, key=lambda step: (-self.choices[step], -step.loss, str(step.move)))


@dataclass(frozen=True)
class Group(Generic[Kind]):
    kind: Kind
    steps: list[Step]
    """The costliest first."""

    @property
    def lost(self) -> float:
        return sum(step.loss for step in self.steps)


def shared_moments(steps: Iterable[Step]) -> list[Moment]:
    """Returns the moments that at least three players faced, the costliest first."""
    choices: defaultdict[Position, Counter[Step]] = defaultdict(Counter)
    for step in steps:
        if step.move:
            in_order = _in_order(step)
            choices[in_order.position][in_order] += 1
    moments = [Moment(position, made) for position, made in choices.items() if made.total() >= FEWEST_TO_FACE]
    return sorted(
        moments, key=lambda moment: (-moment.lost, -moment.position.rolls_left, moment.position.dice)
    )


def by_cost(steps: Iterable[Step], kind_of: Callable[[Step], Kind | None]) -> list[Group[Kind]]:
    """Groups the steps by their kind, and leaves out those with none. The costliest group comes first."""
    groups: defaultdict[Kind, list[Step]] = defaultdict(list)
    for step in sorted(steps, key=lambda step: -step.loss):
        kind = kind_of(step)
        if kind is not None:
            groups[kind].append(step)
    return sorted((Group(kind, alike) for kind, alike in groups.items()), key=lambda group: -group.lost)


def costliest_habit(steps: Iterable[Step]) -> Group[tuple[Rule, ...]] | None:
    """Returns the costliest group of mistakes that the same rules of thumb would have prevented."""
    mistakes = (step for step in steps if step.is_mistake)
    return next(iter(by_cost(mistakes, lambda step: step.rules or None)), None)


def holds_of_four(steps: Iterable[Step]) -> Counter[Kept]:
    """Counts how often each set of four faces was held."""
    holds = (kept_by(step.move, step.position.dice) for step in steps if isinstance(step.move, Hold))
    return Counter(kept for kept in holds if len(kept) == 4)


def _in_order(step: Step) -> Step:
    """Returns the same choice on the sorted hand, so that equal choices are equal steps."""
    hand: Dice = tuple(sorted(step.position.dice))
    move = step.move
    if isinstance(move, Hold):
        move = Hold(frozenset(positions_showing(kept_by(move, step.position.dice), hand)))
    return Step(Position(hand, step.position.rolls_left), move)
