"""A finished game in plain words: how the dice fell, and how well it was played."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.rules.grades import Grade
from games.rules.review import Review

NOTABLE_LUCK = 10
GREAT_LUCK = 30
"""Luck's standard deviation is a little over 30 points, so the five kinds of dice are about as common."""

GRADE_NAMES = {
    Grade.MASTERLY: gettext_lazy("Masterly play"),
    Grade.STRONG: gettext_lazy("Strong play"),
    Grade.SOLID: gettext_lazy("Solid play"),
    Grade.SHAKY: gettext_lazy("Shaky play"),
    Grade.WILD: gettext_lazy("Wild play"),
}


@dataclass(frozen=True, slots=True)
class ShownGrade:
    """A grade as `games/coach/stars.html` draws it."""

    grade: Grade

    @property
    def name(self) -> str:
        return str(GRADE_NAMES[self.grade])

    @property
    def stars(self) -> str:
        return "★" * self.grade + "☆" * (len(Grade) - self.grade)


@dataclass(frozen=True, slots=True)
class Summary:
    review: Review
    mine: bool
    """Only the game's own player is spoken to."""

    @property
    def grade(self) -> ShownGrade:
        return ShownGrade(self.review.grade)

    @property
    def dice(self) -> str:
        luck = round(self.review.luck)
        if luck >= GREAT_LUCK:
            return _("Great dice")
        if luck >= NOTABLE_LUCK:
            return _("Good dice")
        if luck <= -GREAT_LUCK:
            return _("Awful dice")
        if luck <= -NOTABLE_LUCK:
            return _("Poor dice")
        return _("Ordinary dice")

    @property
    def luck(self) -> str:
        luck = round(self.review.luck)
        if not luck:
            return _("luck made no difference")
        if luck > 0:
            words = _("luck gave you %(points)s") if self.mine else _("luck added %(points)s")
        else:
            words = _("bad luck cost you %(points)s") if self.mine else _("bad luck cost %(points)s")
        return words % {"points": _points(abs(luck))}

    @property
    def mistakes(self) -> str:
        if not any(step.is_mistake for step in self.review.steps):
            return _("not one mistake")
        lost = round(self.review.lost)
        if not lost:
            return _("only tiny slips")
        words = _("mistakes cost you %(points)s") if self.mine else _("mistakes cost %(points)s")
        return words % {"points": _points(lost)}


def _points(count: int) -> str:
    return ngettext("%(points)s point", "%(points)s points", count) % {"points": count}
