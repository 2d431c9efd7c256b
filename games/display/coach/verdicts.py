"""An ended game in one sentence: how it was played and how the dice fell, or what to try next time."""

from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.display.coach.mistakes import kinds_of_mistakes
from games.display.coach.sums import price_of
from games.display.points import loss_in_words
from games.rules.grades import Grade
from games.rules.review import Review

NOTABLE_LUCK = 15
"""Luck's standard deviation is just over 30 points, so good, ordinary and poor dice are about as common."""

GRADE_NAMES = {
    Grade.MASTERLY: gettext_lazy("Masterly play"),
    Grade.STRONG: gettext_lazy("Strong play"),
    Grade.SOLID: gettext_lazy("Solid play"),
    Grade.SHAKY: gettext_lazy("Shaky play"),
    Grade.WILD: gettext_lazy("Wild play"),
}


@dataclass(frozen=True, slots=True)
class Verdict:
    review: Review
    had_hints: bool

    @property
    def grade(self) -> Grade:
        return self.review.grade

    @property
    def price(self) -> Decimal:
        """What the mistakes cost: the sum of the prices that the review shows for them."""
        return sum((price_of(step) for step in self.review.steps if step.is_mistake), Decimal(0))

    @property
    def sentence(self) -> str:
        """The verdict. It praises good play without hints, and otherwise says what the mistakes cost."""
        if self.had_hints:
            words = self._with_hints
        elif self.grade >= Grade.STRONG:
            words = self._well_played
        else:
            words = self._with_mistakes
        return words % {"points": loss_in_words(self.price)}

    @property
    def next_time(self) -> str:
        kinds = kinds_of_mistakes(self.review.steps)
        if kinds:
            # An exception means little without its dice, so a rule of thumb comes first.
            kind = next((kind for kind in kinds if kind.advice.rules), kinds[0])
            return _("Next time: %(advice)s.") % {"advice": kind.advice.title}
        if self.review.unplayed:
            return _("Next time: play a little faster, to use all 20 rolls.")
        return _("Not one mistake. Next time, play just the same.")

    @property
    def _with_hints(self) -> str:
        if any(step.is_mistake for step in self.review.steps):
            return _("This was practice, with hints. Mistakes cost %(points)s.")
        return _("This was practice, with hints. No points were lost.")

    @property
    def _well_played(self) -> str:
        if self.review.luck >= NOTABLE_LUCK:
            return _("Well played, and the dice were kind.")
        if self.review.luck <= -NOTABLE_LUCK:
            return _("Well played, but the dice were unkind.")
        return _("Well played, on ordinary dice.")

    @property
    def _with_mistakes(self) -> str:
        if self.review.luck >= NOTABLE_LUCK:
            return _("The dice were kind, but mistakes cost %(points)s.")
        if self.review.luck <= -NOTABLE_LUCK:
            return _("The dice were unkind, and mistakes cost %(points)s.")
        return _("The dice were ordinary, and mistakes cost %(points)s.")
