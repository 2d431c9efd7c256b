"""The words for each rule of thumb, and for the two kinds of position in which the rules fail."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.display.coach.moves import ShownMove, shown
from games.rules import strategy, thumb
from games.rules.course import MID_GAME, SpecialCase, Topic
from games.rules.position import Position
from games.rules.thumb import Rule


@dataclass(frozen=True, slots=True)
class WordedRule:
    rule: Rule
    faces: str
    """The dice of its example."""
    title: StrOrPromise
    """The whole rule. A player who reads only this can follow it."""
    text: StrOrPromise
    """Why the rule works."""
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
    WordedRule(
        Rule.TAKE_THE_FIGURE,
        "333146",
        _("Take the best figure on offer, even a small one"),
        _("Taking it costs no roll, and trying to improve it does."),
        _("rolling on from three or more alike worth under 15 points"),
    ),
    WordedRule(
        Rule.HOLD_A_PAIR,
        "661234",
        _("Hold a pair of threes or better, and let ones and twos go"),
        _("One more die of that face makes a figure."),
        _("throwing all six"),
    ),
    WordedRule(
        Rule.HOLD_TWO_PAIRS,
        "446612",
        _("Hold two pairs if both are threes or better"),
        _("One more die of either face makes a figure, and so does a third pair."),
        _("holding only the higher pair"),
    ),
    WordedRule(
        Rule.DROP_LOW_PAIRS,
        "221356",
        _("With no pair above twos, hold only fives and sixes, or else a four"),
        _("A pair of ones or twos leads to small figures."),
        _("holding the low pair"),
    ),
    WordedRule(
        Rule.ADD_A_HIGH_DIE,
        "556123",
        _("Add a spare six to a single pair, or else a spare five"),
        _("A high spare die may become a second pair."),
        _("holding the pair alone"),
    ),
    WordedRule(
        Rule.IGNORE_THE_STRAIGHT,
        "124456",
        _("Never chase Postupka"),
        _("Even when only one face is missing, its chance is 1 in 6."),
        _("holding five different faces"),
    ),
]
ADVICE_ON = {worded.rule: worded for worded in ADVICE}


class Advice(NamedTuple):
    """The rules of thumb that together give the best move in a position. There may be none."""

    rules: tuple[Rule, ...]

    @property
    def rule(self) -> Rule | None:
        """The rule that completes the move, which also names its topic in the trainer."""
        return self.rules[-1] if self.rules else None

    @property
    def title(self) -> str:
        titles = [str(ADVICE_ON[rule].title) for rule in self.rules]
        return ". ".join(titles) or gettext("Watch for exceptions to the rules of thumb")

    @property
    def text(self) -> str:
        return " ".join(str(ADVICE_ON[rule].text) for rule in self.rules)


class WordedCase(NamedTuple):
    title: StrOrPromise
    text: StrOrPromise


SPECIAL_CASES = {
    SpecialCase.WEAK_THREES: WordedCase(
        _("When to let threes go"),
        _(
            "With three or more rolls left, if your highest pair is threes and you have a five or a six, "
            "hold only your fives and sixes."
        ),
    ),
    SpecialCase.LAST_ROLL: WordedCase(
        _("The last roll is different"),
        _(
            "With one roll left and a pair of threes or better, hold every such pair. "
            "Add a pair of twos too, but not to sixes. "
            "Add a single die only if it is a six and you hold just two threes or two fours."
        ),
    ),
}


def words_on(topic: Topic) -> WordedRule | WordedCase:
    return ADVICE_ON[topic] if isinstance(topic, Rule) else SPECIAL_CASES[topic]
