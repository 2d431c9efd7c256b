"""The coach's two sentences: what to do with these dice, and why another move is worth less."""

from collections import Counter

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.display.coach.moves import ShownMove
from games.display.coach.sums import Sum
from games.display.figure_guide import GUIDES
from games.display.points import in_words
from games.rules.grades import is_mistake

DICE_NAMES = {
    (4, 1): gettext_lazy("the four"),
    (5, 1): gettext_lazy("the five"),
    (6, 1): gettext_lazy("the six"),
    (2, 2): gettext_lazy("the two twos"),
    (3, 2): gettext_lazy("the two threes"),
    (4, 2): gettext_lazy("the two fours"),
    (5, 2): gettext_lazy("the two fives"),
    (6, 2): gettext_lazy("the two sixes"),
}
"""The names of dice by their face and number. The best move never holds any others."""


def instruction(best: ShownMove) -> str:
    """Says the best move in words that are enough without its picture."""
    if best.figure:
        words = {"figure": GUIDES[best.figure].name, "points": in_words(best.points or 0)}
        return _("Take %(figure)s for %(points)s.") % words
    groups = Counter(best.held_faces).most_common()
    return _("Hold %(dice)s.") % {"dice": get_text_list([DICE_NAMES[group] for group in groups], _("and"))}


def reason(best: Sum, other: Sum, other_move: ShownMove) -> str:
    """Says why the other move is worth less, from the part of the sum that makes most of the difference."""
    return _comparison(best, other) % {"if_you": _if_you(other_move), "points": in_words(best.now)}


def _if_you(move: ShownMove) -> str:
    if move.figure:
        return _("If you take %(figure)s") % {"figure": GUIDES[move.figure].name}
    if move.held:
        return _("If you hold %(faces)s") % {"faces": "\N{NO-BREAK SPACE}".join(map(str, move.held_faces))}
    return _("If you take nothing") if move.held is None else _("If you throw all six")


def _comparison(best: Sum, other: Sum) -> str:
    """Chooses the sentence. It names a part only if the rounded numbers show that part to be smaller."""
    gaps = [ours - theirs for ours, theirs in zip(best.exact, other.exact, strict=True)]
    in_now, in_next_roll, in_head_start = (gap == max(gaps) for gap in gaps)
    if best.worth > other.worth and is_mistake(sum(gaps)):
        if in_now:
            return _about_points_now(other)
        if in_next_roll and best.next_roll > other.next_roll:
            return _about_the_next_roll(best, other)
        if in_head_start and best.head_start > other.head_start:
            return _about_the_head_start(best, other)
    return _("%(if_you)s, the worth is almost the same.")


def _about_points_now(other: Sum) -> str:
    if other.now:
        return _("%(if_you)s, you score fewer points now, and only one figure counts.")
    if other.odds is None:
        return _("%(if_you)s, you give up %(points)s.")
    return _("%(if_you)s, you give up %(points)s now. Taking a figure costs no roll.")


def _about_the_next_roll(best: Sum, other: Sum) -> str:
    assert best.odds
    assert other.odds
    is_smaller = other.odds.usual_points <= best.odds.usual_points - 1
    is_bigger = other.odds.usual_points >= best.odds.usual_points + 1
    if other.percent < best.percent:
        if is_smaller:
            return _("%(if_you)s, a figure comes less often, and it is usually smaller.")
        if is_bigger:
            return _("%(if_you)s, a figure is usually bigger, but it comes less often.")
        return _("%(if_you)s, a figure comes less often.")
    if other.percent > best.percent:
        return _("%(if_you)s, a figure comes more often, but it is usually smaller.")
    return _("%(if_you)s, a figure comes about as often, but it is usually smaller.")


def _about_the_head_start(best: Sum, other: Sum) -> str:
    if other.now > best.now:
        return _("%(if_you)s, you score now, but you throw away good dice, so the head start is smaller.")
    if other.next_roll > best.next_roll:
        return _("%(if_you)s, the next roll brings more, but you lose even more in head start.")
    if other.percent > best.percent and other.next_roll < best.next_roll:
        return _(
            "%(if_you)s, a figure comes more often, but it is usually smaller. "
            "Above all, the head start for later rolls is smaller."
        )
    return _("%(if_you)s, the head start is smaller: the dice are of less use in later rolls.")
