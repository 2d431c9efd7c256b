"""How good a decision or a game was, by the points that it lost. docs/learning.md derives the limits."""

from enum import IntEnum, StrEnum

SMALLEST_MISTAKE = 0.005
"""A move that loses less than this counts as right."""
SLIP_BELOW = 1
BLUNDER_FROM = 3
GOOD_SCORE = 200
"""A little above par. No record or place is praised for less."""


class Quality(StrEnum):
    BEST = "best"
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class Grade(IntEnum):
    """How well a game was played. The value is the number of stars."""

    WILD = 1
    SHAKY = 2
    SOLID = 3
    STRONG = 4
    MASTERLY = 5


MOST_LOST = {
    Grade.MASTERLY: 2,  # Nine in ten games by the six rules of thumb.
    Grade.STRONG: 9,  # The best quarter of a pair-holder's games.
    Grade.SOLID: 18,  # All but their worst quarter.
    Grade.SHAKY: 42,  # The best tenth of the games of one who never holds a die.
}


def is_mistake(loss: float) -> bool:
    """Whether a move that lost this many points is a mistake. A loss too small to show is not."""
    return loss >= SMALLEST_MISTAKE


def quality_of(loss: float) -> Quality:
    if not is_mistake(loss):
        return Quality.BEST
    if loss < SLIP_BELOW:
        return Quality.SLIP
    return Quality.MISTAKE if loss < BLUNDER_FROM else Quality.BLUNDER


def grade_of(lost: float) -> Grade:
    """Returns the grade of a whole game, from its loss rounded to whole points."""
    for grade, most in MOST_LOST.items():
        if round(lost) <= most:
            return grade
    return Grade.WILD
