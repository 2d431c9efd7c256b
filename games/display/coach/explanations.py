"""Why a move was a mistake: the rule that it broke, and what it and the best move make of the next roll."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.display.coach.advice import ADVICE_ON, Advice, Remark, remark_on_exception
from games.display.coach.verdicts import ShownMove, shown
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
    def advice(self) -> Advice | Remark | None:
        """The rule that a mistake broke or, where the rules miss the best move, the exception."""
        if not self.step.is_mistake:
            return None
        rule = self.step.broken_rule
        if rule is None:
            return remark_on_exception(self.step.position)
        if not isinstance(self.step.move, Hold):  # No roll was spent, and none may be left.
            return replace(ADVICE_ON[rule], text=_("A roll scores one figure, so take the most points."))
        return ADVICE_ON[rule]

    @property
    def remark(self) -> str:
        """What the advice and the numbers leave unclear."""
        if self.step.is_mistake:
            return f"{self._rest_of_the_way} {self._about_the_odds}".strip()
        if self.step.loss:
            return ""  # The move is called right, so nothing should argue for another.
        exception = remark_on_exception(self.step.position)
        return str(exception.text) if exception else ""

    @property
    def _rest_of_the_way(self) -> str:
        """What else it takes to reach the best move, once the broken rule is kept."""
        position, move = self.step.position, self.step.move
        rule = thumb.rule_for(position)
        if rule is None or rule is self.step.broken_rule:
            return ""
        held = shown(position, move).held_faces
        holds_too_much = Counter(held) > Counter(shown(position, self.step.best).held_faces)
        if holds_too_much and self.step.broken_rule is not Rule.IGNORE_THE_STRAIGHT:
            return _("The extra dice are worth more thrown than held.")
        return f"{ADVICE_ON[rule].title}. {ADVICE_ON[rule].text}"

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
