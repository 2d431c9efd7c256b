"""Why a move was a mistake: the rule that it broke, and what it and the best move make of the next roll."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.display.coach.advice import ADVICE_ON, SPECIAL_CASES, Advice
from games.display.coach.verdicts import ShownMove, shown
from games.rules import odds, thumb
from games.rules.position import Accept, Hold, Move
from games.rules.review import Step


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
    def advice(self) -> Advice | None:
        rule = self.step.broken_rule
        return ADVICE_ON[rule] if rule else None

    @property
    def remark(self) -> str:
        """What the numbers alone would leave unclear."""
        if self.step.loss and not self.step.is_mistake:
            return ""  # The move is called right, so nothing should argue for another.
        special_case = thumb.special_case(self.step.position)
        if special_case:
            return str(SPECIAL_CASES[special_case].text)
        if isinstance(self.step.move, Hold) and isinstance(self.step.best, Accept):
            # The odds alone often favour the hold, since they leave out the figure that is taken.
            return _("The best move scores at once, and whatever the next roll brings comes on top.")
        made, best = self.made.odds, self.best.odds
        both_hold = isinstance(self.step.move, Hold) and isinstance(self.step.best, Hold)
        if not (self.step.is_mistake and both_hold and made and best):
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
