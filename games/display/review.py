"""The coach's review of a finished game."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, pairwise

from django.utils.translation import gettext as _

from games.display.charts import Chart, line_chart
from games.display.verdicts import Verdict, rounded, verdict_on
from games.models import Game
from games.rules import distribution, strategy
from games.rules.review import Review, review

COSTLIEST = 3


@dataclass
class ShownReview:
    """A review rounded to hundredths, in such a way that its figures still add up."""

    game: Game

    @cached_property
    def exact(self) -> Review:
        return review(self.game.turns())

    @property
    def exact_par(self) -> float:
        return strategy.par()

    @property
    def par(self) -> Decimal:
        return rounded(strategy.par())

    @property
    def lost(self) -> Decimal:
        return sum((verdict.loss for verdict in self.verdicts), Decimal(0))

    @property
    def luck(self) -> Decimal:
        return self.game.score - self.par + self.lost

    @property
    def luck_size(self) -> Decimal:
        return abs(self.luck)

    @cached_property
    def verdicts(self) -> list[Verdict]:
        # Rounding the running total, not each loss, keeps the sum right.
        totals = map(rounded, accumulate((step.loss for step in self.exact.steps), initial=0.0))
        losses = (after - before for before, after in pairwise(totals))
        return [verdict_on(step, loss) for step, loss in zip(self.exact.steps, losses, strict=True)]

    @property
    def costliest(self) -> list[Verdict]:
        mistakes = (verdict for verdict in self.verdicts if not verdict.is_best)
        return sorted(mistakes, key=lambda verdict: -verdict.loss)[:COSTLIEST]

    @property
    def rolls(self) -> list[tuple[Verdict, float]]:
        return list(zip(self.verdicts, self.exact.outlook[1:], strict=False))

    @property
    def percent_beaten(self) -> float:
        """Cut off, not rounded, so that it never claims 100."""
        return min(999, int(distribution.share_below(self.game.score) * 1000)) / 10

    @property
    def chart(self) -> Chart:
        return line_chart(self.exact.outlook, strategy.par(), first=_("start"), last=_("roll 20"))
