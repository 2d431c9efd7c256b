"""The best move beside one or two others: what to do, why, and the sum that gives each move its worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.display.coach import sentences
from games.display.coach.advice import Advice
from games.display.coach.moves import ShownMove, shown
from games.display.coach.sums import Sum, sum_of
from games.rules import course
from games.rules.dice import POSITIONS, positions_showing
from games.rules.position import Accept, Hold, Move, Position
from games.rules.review import Step


class Option(NamedTuple):
    """One of the moves that an explanation compares."""

    step: Step
    label: str
    sum: Sum

    @property
    def move(self) -> ShownMove:
        return shown(self.step.position, self.step.move)

    @property
    def mark(self) -> str:
        """The move as the attribute `data-move` has it."""
        return str(self.step.move or "pass")


def option(step: Step, label: str) -> Option:
    return Option(step, label, sum_of(step.position, step.move))


@dataclass(frozen=True)
class Explanation:
    options: Sequence[Option]
    """The best move comes first, and the move that the reason speaks of comes second."""

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def instruction(self) -> str:
        return sentences.instruction(self.best.move)

    @property
    def reason(self) -> str:
        other = self.options[1]
        return sentences.reason(self.best.sum, other.sum, other.move)

    @cached_property
    def advice(self) -> Advice:
        return Advice(self.best.step.rules)


def explanation_of(step: Step) -> Explanation:
    """Compares a move with the best one. A best move is compared with the most tempting mistake."""
    if not step.loss:
        mistake = _tempting_mistake(step.position)
        return Explanation([option(step, _("Best move")), option(mistake, _("For comparison"))])
    best = Step(step.position, step.best)
    return Explanation([option(best, _("Best move")), option(step, _("Move played"))])


def _tempting_mistake(position: Position) -> Step:
    """Returns the pair-holder's move if that is a mistake, and otherwise the mistake that costs least."""
    hand = tuple(sorted(position.dice))

    def holding(faces: tuple[int, ...]) -> Move:
        return Hold(frozenset(positions_showing(faces, position.dice)))

    pairs = course.pair_holder(hand)
    if pairs and position.rolls_left and (step := Step(position, holding(pairs))).is_mistake:
        return step
    holds = [holding(kept) for size in POSITIONS for kept in combinations(hand, size)]
    moves: list[Move | None] = [*map(Accept, position.offers), *(holds if position.rolls_left else [None])]
    steps = (Step(position, move) for move in dict.fromkeys(moves))
    return min((step for step in steps if step.is_mistake), key=lambda step: step.loss)
