"""The words for each rule of thumb and its exceptions."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.display.coach.moves import ShownMove, shown
from games.rules import strategy, thumb
from games.rules.course import MID_GAME, Topic
from games.rules.position import Position
from games.rules.thumb import Rule, SpecialCase


@dataclass(frozen=True, slots=True)
class Advice:
    rule: Rule
    faces: str
    title: StrOrPromise
    text: StrOrPromise
    habit: StrOrPromise
    """What its worth is measured against."""

    @property
    def example(self) -> ShownMove:
        position = Position(tuple(map(int, self.faces)), MID_GAME)
        return shown(position, strategy.best_move(position))

    @property
    def worth(self) -> float:
        return thumb.worth(self.rule)


ADVICE = [
    Advice(
        Rule.TAKE_THE_FIGURE,
        "333146",
        _("Take the best figure on offer, even a small one"),
        _("Taking is free, and the next roll gives you six fresh dice. Improving a figure costs rolls."),
        _("rolling on from figures under 15 points"),
    ),
    Advice(
        Rule.HOLD_A_PAIR,
        "661234",
        _("With no figure, hold your highest pair"),
        _("One more of its face makes a figure. It should be threes or better."),
        _("throwing the pair again"),
    ),
    Advice(
        Rule.HOLD_TWO_PAIRS,
        "446612",
        _("Hold two pairs if both are threes or better"),
        _("Either face makes Dva plus tři, and any third pair makes Dvojice."),
        _("holding only the higher pair"),
    ),
    Advice(
        Rule.DROP_LOW_PAIRS,
        "221356",
        _("Let ones and twos go"),
        _(
            "They lead to figures that are hardly worth a roll. "
            "With no better pair, keep just a five and a six. If you have neither, keep a four."
        ),
        _("holding the low pair"),
    ),
    Advice(
        Rule.ADD_A_HIGH_DIE,
        "556123",
        _("Keep a five or a six beside a single pair"),
        _("It may become the second pair, and adds to any figure of all six dice. With both, keep the six."),
        _("holding the pair alone"),
    ),
    Advice(
        Rule.IGNORE_THE_STRAIGHT,
        "124456",
        _("Never chase Postupka"),
        _("One die short, it comes only once in six rolls."),
        _("holding five different faces"),
    ),
]
ADVICE_ON = {advice.rule: advice for advice in ADVICE}


class Remark(NamedTuple):
    title: StrOrPromise
    text: StrOrPromise


SPARE_DICE = Remark(_("Hold no spare dice"), _("The extra dice are worth more thrown than held."))
SPECIAL_CASES = {
    SpecialCase.WEAK_THREES: Remark(
        _("Threes are the weakest pair"),
        _(
            "With rolls to spare, a five or a six is usually worth more than a pair of threes. "
            "Let the threes go, and keep all your fives and sixes."
        ),
    ),
    SpecialCase.THREE_ONES: Remark(
        _("Three ones can wait"),
        _("With rolls to spare, a five and a six are worth a little more than the points for three ones."),
    ),
    SpecialCase.LAST_ROLL: Remark(
        _("The last roll is different"),
        _(
            "With one roll left there is no time to build. Even a pair of twos can be worth keeping, "
            "and a spare five is only in the way. So is a six beside two fives."
        ),
    ),
}


def words_on(topic: Topic) -> Advice | Remark:
    return ADVICE_ON[topic] if isinstance(topic, Rule) else SPECIAL_CASES[topic]


def remark_on_exception(position: Position) -> Remark | None:
    """What to do where the rules of thumb miss the best move. It says only what holds for these dice."""
    if position.accepted or position.is_over or thumb.rule_for(position):
        return None
    special_case = thumb.special_case(position)
    if special_case in (SpecialCase.THREE_ONES, SpecialCase.WEAK_THREES):
        return SPECIAL_CASES[special_case]
    kept = strategy.best_choice(tuple(sorted(position.dice)), position.rolls_left) or ()
    if special_case is None:
        return Remark(_("Twos can help threes"), _("With no five or six to keep, hold both pairs."))
    title = SPECIAL_CASES[SpecialCase.LAST_ROLL].title
    if 2 in kept:
        return Remark(title, _("Even twos are worth keeping. Hold every pair but ones, and nothing else."))
    if len(kept) == 2:
        return Remark(title, _("There is no time to build on a spare die. Hold just your highest pair."))
    return Remark(title, _("There is no time to build on a five. Hold just the six."))
