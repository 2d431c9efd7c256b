"""The coach's review of a finished game."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.display.charts import Chart, line_chart
from games.display.coach.summaries import Summary
from games.display.coach.verdicts import rounded
from games.domain.trainer import drills
from games.domain.trainer.drills import Drill
from games.models import Game
from games.rules import distribution, strategy
from games.rules.review import Review, Step, review

COSTLIEST = 3
HUNDREDTH = Decimal("0.01")


class ReviewedRoll(NamedTuple):
    step: Step
    loss: Decimal
    outlook: float
    """The final score to expect, once these dice had fallen."""
    drill: Drill | None
    """Only its own player can try a mistake again."""


@dataclass
class ShownReview:
    """A review rounded to hundredths, in such a way that its numbers still add up."""

    game: Game
    mine: bool = False

    @cached_property
    def exact(self) -> Review:
        return review(self.game.turns())

    @property
    def summary(self) -> Summary:
        return Summary(self.exact, self.mine)

    @property
    def exact_par(self) -> float:
        return strategy.par()

    @property
    def par(self) -> Decimal:
        return rounded(strategy.par())

    @property
    def lost(self) -> Decimal:
        return sum((roll.loss for roll in self.rolls), Decimal(0))

    @property
    def luck(self) -> Decimal:
        return self.game.score - self.par + self.lost

    @property
    def luck_size(self) -> Decimal:
        return abs(self.luck)

    @cached_property
    def rolls(self) -> list[ReviewedRoll]:
        steps = self.exact.steps
        rolls = []
        for step, loss, outlook in zip(steps, _shown_losses(steps), self.exact.outlook[1:], strict=False):
            drill = drills.of_mistake(self.game, step) if self.mine and step.is_mistake else None
            rolls.append(ReviewedRoll(step, loss, outlook, drill))
        return rolls

    @property
    def costliest(self) -> list[ReviewedRoll]:
        mistakes = [roll for roll in self.rolls if roll.step.is_mistake]
        return sorted(mistakes, key=lambda roll: roll.loss, reverse=True)[:COSTLIEST]

    @property
    def percent_beaten(self) -> float:
        """Cut off, not rounded, so that it never claims 100."""
        return min(999, int(distribution.share_below(self.game.score) * 1000)) / 10

    @property
    def chart(self) -> Chart:
        return line_chart(self.exact.outlook, strategy.par(), first=_("start"), last=_("roll 20"))


def _shown_losses(steps: list[Step]) -> list[Decimal]:
    """Rounds by the largest remainder, which keeps the sum. A mistake never gets 0, and nothing else more."""
    mistakes = {index: Decimal(step.loss) for index, step in enumerate(steps) if step.is_mistake}
    shown = {index: max(HUNDREDTH, loss.quantize(HUNDREDTH, ROUND_DOWN)) for index, loss in mistakes.items()}
    total = rounded(sum(step.loss for step in steps))
    for index in sorted(mistakes, key=lambda index: shown[index] - mistakes[index]):
        if sum(shown.values()) < total:
            shown[index] += HUNDREDTH
    return [shown.get(index, Decimal(0)) for index in range(len(steps))]
