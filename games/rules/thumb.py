"""Rules of thumb, read off the solver's choices: what they say, what each is worth, and where they hold."""

from enum import Enum, auto
from functools import cache

from games.rules.dice import Dice
from games.rules.figures import offers
from games.rules.position import Position
from games.rules.strategy import Choice, Kept, Strategy, best_choice, best_points

SMALL_FIGURE = 15
LOWEST_GOOD_PAIR = 3
LOWEST_HIGH_DIE = 5
NEXT_BEST_DIE = 4


class Rule(Enum):
    TAKE_THE_FIGURE = auto()
    HOLD_A_PAIR = auto()
    HOLD_TWO_PAIRS = auto()
    DROP_LOW_PAIRS = auto()
    ADD_A_HIGH_DIE = auto()
    IGNORE_THE_STRAIGHT = auto()


def choice(hand: Dice, broken: Rule | None = None) -> Choice:
    """Returns what the rules do with a sorted hand. A `broken` rule is replaced by the habit it warns of."""
    if offers(hand):
        alike = tuple(face for face in hand if hand.count(face) >= 3)[-5:]
        chases = broken is Rule.TAKE_THE_FIGURE and best_points(hand) < SMALL_FIGURE
        return alike if chases and alike else None
    faces = tuple(sorted(set(hand)))
    if broken is Rule.IGNORE_THE_STRAIGHT and len(faces) == 5:
        return faces
    good_pairs = _good_pairs(hand)
    pair = max(_pairs(hand))
    if len(good_pairs) == 2 and broken is not Rule.HOLD_TWO_PAIRS:
        return tuple(face for face in hand if face in good_pairs)
    if not good_pairs:
        return (pair, pair) if broken is Rule.DROP_LOW_PAIRS else _best_singles(hand)
    if broken is Rule.HOLD_A_PAIR:
        return ()
    spare = [face for face in faces if face >= LOWEST_HIGH_DIE and face != pair]
    if not spare or broken is Rule.ADD_A_HIGH_DIE:
        return (pair, pair)
    return tuple(sorted([pair, pair, max(spare)]))


@cache
def expected_score(broken: Rule | None = None) -> float:
    return Strategy(lambda hand, rolls_left: [choice(hand, broken)]).expected_score()


def worth(rule: Rule) -> float:
    """Returns the points that a game loses, on average, by breaking this rule and keeping the others."""
    return expected_score() - expected_score(rule)


def rules_for(position: Position) -> tuple[Rule, ...]:
    """Returns the one or two rules that together give the best move, or none if the rules lead elsewhere."""
    if position.accepted or position.is_over:
        return ()
    hand = tuple(sorted(position.dice))
    kept = choice(hand)
    if kept != best_choice(hand, position.rolls_left):
        return ()
    if kept is None:
        return (Rule.TAKE_THE_FIGURE,)
    pairs = _pairs(kept)
    if not pairs:
        return (Rule.DROP_LOW_PAIRS,)
    if len(pairs) == 2:
        return (Rule.HOLD_TWO_PAIRS,)
    return (Rule.HOLD_A_PAIR, Rule.ADD_A_HIGH_DIE) if _high_dice(kept) else (Rule.HOLD_A_PAIR,)


def _pairs(dice: Dice) -> set[int]:
    return {face for face in dice if dice.count(face) == 2}


def _good_pairs(dice: Dice) -> set[int]:
    return {face for face in _pairs(dice) if face >= LOWEST_GOOD_PAIR}


def _high_dice(dice: Dice) -> Kept:
    """Returns the five and the six among the dice, unless they are part of a pair."""
    return tuple(sorted(face for face in dice if face >= LOWEST_HIGH_DIE and dice.count(face) == 1))


def _best_singles(dice: Dice) -> Kept:
    """Chooses from dice with no figure and no good pair. If they have no five or six, they have a four."""
    return _high_dice(dice) or (NEXT_BEST_DIE,)
