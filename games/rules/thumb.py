"""Rules of thumb, read off the solver's choices, and what each is worth."""

from enum import Enum, auto
from functools import cache

from games.rules.dice import Dice
from games.rules.figures import offers
from games.rules.strategy import Choice, Strategy, best_points

SMALL_FIGURE = 15
LOWEST_GOOD_PAIR = 3


class Rule(Enum):
    TAKE_THE_FIGURE = auto()
    HOLD_A_PAIR = auto()
    HOLD_TWO_PAIRS = auto()
    DROP_LOW_PAIRS = auto()
    ADD_A_HIGH_DIE = auto()
    IGNORE_THE_STRAIGHT = auto()


def choice(hand: Dice, broken: Rule | None = None) -> Choice:
    """What the rules say of a sorted hand. In place of a `broken` one comes the habit that it warns of."""
    faces = sorted(set(hand))
    if offers(hand):
        alike = tuple(face for face in hand if hand.count(face) >= 3)[-5:]
        chases = broken is Rule.TAKE_THE_FIGURE and best_points(hand) < SMALL_FIGURE
        return alike if chases and alike else None
    if broken is Rule.IGNORE_THE_STRAIGHT and len(faces) == 5:
        return tuple(faces)
    *others, pair = (face for face in faces if hand.count(face) == 2)
    if others and others[0] >= LOWEST_GOOD_PAIR and broken is not Rule.HOLD_TWO_PAIRS:
        return (others[0], others[0], pair, pair)
    if pair < LOWEST_GOOD_PAIR:
        return (pair, pair) if broken is Rule.DROP_LOW_PAIRS else tuple(face for face in faces if face >= 5)
    if broken is Rule.HOLD_A_PAIR:
        return ()
    high = [] if broken is Rule.ADD_A_HIGH_DIE else [face for face in faces if face >= 5 and face != pair]
    return tuple(sorted((pair, pair, *high[-1:])))


@cache
def expected_score(broken: Rule | None = None) -> float:
    return Strategy(lambda hand, rolls_left: [choice(hand, broken)]).expected_score()


def worth(rule: Rule) -> float:
    """The points a game that it costs to break this rule while keeping the others."""
    return expected_score() - expected_score(rule)
