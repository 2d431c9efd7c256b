"""Why a move was a mistake: the rule that it broke, and what it and the best move make of the next roll."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.display.coach.advice import ADVICE_ON, SPARE_DICE, Advice, Remark, remark_on_exception
from games.display.coach.moves import ShownMove, shown
from games.rules import odds, thumb
from games.rules.position import Accept, Hold, Move
from games.rules.review import Step
from games.rules.thumb import Rule


class Option(NamedTuple):
    """A move, and the roll that follows it."""

    move: ShownMove
    odds: odds.Odds | None

    @property
    def percent(self) -> int:
        return round(100 * self.odds.chance) if self.odds else 0

    @property
    def usual_points(self) -> int:
        return round(self.odds.points) if self.odds else 0


@dataclass(frozen=True, slots=True)
class Explanation:
    step: Step

    @property
    def made(self) -> Option:
        return self._option(self.step.move)

    @property
    def best(self) -> Option:
        return self._option(self.step.best)

    @property
    def advice(self) -> Advice | Remark:
        """For a mistake: the rule that it broke, or else the exception or rule that gives the best move."""
        rule = self.step.broken_rule or thumb.rule_for(self.step.position)
        if rule is None:
            exception = remark_on_exception(self.step.position)
            assert exception, "Where a mistake can be made, a rule or an exception gives the best move."
            return exception
        if self.step.broken_rule is None and self._holds_too_much:
            return SPARE_DICE
        if not isinstance(self.step.move, Hold):  # No roll was spent, and none may be left.
            return replace(ADVICE_ON[rule], text=_("A roll scores one figure, so take the most points."))
        return ADVICE_ON[rule]

    @property
    def remark(self) -> str:
        """What the advice and the numbers leave unclear."""
        if self.step.is_mistake:
            return " ".join(self.remarks_on_mistake)
        if self.step.loss:
            return ""  # The move is called right, so nothing should argue for another.
        exception = remark_on_exception(self.step.position)
        return str(exception.text) if exception else ""

    @property
    def remarks_on_mistake(self) -> list[str]:
        return [words for words in (self._rest_of_the_way, self._about_the_odds) if words]

    @property
    def advice_suffices(self) -> bool:
        return not self._rest_of_the_way

    @property
    def _rest_of_the_way(self) -> str:
        """What else it takes to reach the best move, once the broken rule is kept."""
        rule, broken = thumb.rule_for(self.step.position), self.step.broken_rule
        if rule is None or broken in (None, rule):
            return ""
        if self._holds_too_much and broken is not Rule.IGNORE_THE_STRAIGHT:
            return str(SPARE_DICE.text)
        return f"{ADVICE_ON[rule].title}. {ADVICE_ON[rule].text}"

    @property
    def _holds_too_much(self) -> bool:
        held, best = (shown(self.step.position, move).held_faces for move in (self.step.move, self.step.best))
        return isinstance(self.step.best, Hold) and Counter(held) > Counter(best)

    @property
    def _about_the_odds(self) -> str:
        if isinstance(self.step.move, Hold) and isinstance(self.step.best, Accept):
            # The odds alone often favour the hold, since they leave out the figure that is taken.
            return _("The best move scores at once, and whatever the next roll brings comes on top.")
        made, best = self.made.odds, self.best.odds
        both_hold = isinstance(self.step.move, Hold) and isinstance(self.step.best, Hold)
        if not (both_hold and made and best):
            return ""
        if best.chance < made.chance and best.points > made.points:
            return _("The best move makes a figure less often, but a bigger one.")
        if best.chance > made.chance and best.points < made.points:
            return _("The best move makes a smaller figure, but more often.")
        if best.chance <= made.chance and best.points <= made.points:
            return _("The gain comes later: if the next roll misses, the best move leaves better dice.")
        return ""

    def _option(self, move: Move | None) -> Option:
        return Option(shown(self.step.position, move), odds.after(self.step.position, move))
