"""The coach's review of a finished game."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.display.charts import Chart, line_chart
from games.display.coach.mistakes import Kind, kinds_of_mistakes
from games.display.coach.moves import ShownMove, shown
from games.display.coach.verdicts import Verdict
from games.display.points import in_tenths
from games.models import Game
from games.rules import distribution, strategy
from games.rules.review import Review, review


class ReviewedRoll(NamedTuple):
    move: ShownMove
    is_mistake: bool
    outlook: int
    """The final score to expect, once these dice had fallen."""


@dataclass
class ShownReview:
    """A review as its page shows it. Its points are in tenths, and add up: score = par + luck - lost."""

    game: Game

    @cached_property
    def exact(self) -> Review:
        return review(self.game.turns())

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.exact, self.game.gives_hints)

    @property
    def exact_par(self) -> float:
        return strategy.par()

    @property
    def par(self) -> Decimal:
        return in_tenths(strategy.par())

    @cached_property
    def lost(self) -> Decimal:
        return self.verdict.price

    @property
    def luck(self) -> Decimal:
        return self.game.score - self.par + self.lost

    @property
    def luck_size(self) -> Decimal:
        return abs(self.luck)

    @cached_property
    def kinds(self) -> list[Kind]:
        return kinds_of_mistakes(self.exact.steps)

    @property
    def lead(self) -> Kind | None:
        """The one thing to do better next time."""
        return self.kinds[0] if self.kinds else None

    @property
    def rolls(self) -> list[ReviewedRoll]:
        return [
            ReviewedRoll(shown(step.position, step.move), step.is_mistake, round(outlook))
            for step, outlook in zip(self.exact.steps, self.exact.outlook[1:], strict=False)
        ]

    @property
    def percent_beaten(self) -> int:
        """The share of perfect games that score less. It is rounded down, so that it never claims 100."""
        return min(99, int(distribution.share_below(self.game.score) * 100))

    @property
    def chart(self) -> Chart:
        return line_chart(self.exact.outlook, strategy.par(), first=_("start"), last=_("roll 20"))
