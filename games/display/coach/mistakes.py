"""A game's mistakes, grouped by the rules of thumb that give the best move in their positions."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from games.display.coach.advice import Advice
from games.display.coach.sums import price_of
from games.rules import moments
from games.rules.review import Step


class Kind(NamedTuple):
    advice: Advice
    steps: list[Step]
    """Its mistakes, the costliest first."""

    @property
    def price(self) -> Decimal:
        return sum(map(price_of, self.steps), Decimal(0))


def kinds_of_mistakes(steps: Sequence[Step]) -> list[Kind]:
    """Returns the kinds of the mistakes among these steps, the costliest first."""
    groups = moments.by_cost((step for step in steps if step.is_mistake), kind_of=lambda step: step.rules)
    kinds = [Kind(Advice(group.kind), group.steps) for group in groups]
    return sorted(kinds, key=lambda kind: -kind.price)
