"""Rules of thumb, read off the solver's choices: what each is worth, who broke it, and where it fails."""

from enum import Enum, auto
from functools import cache

from games.rules.dice import Dice
from games.rules.figures import offers
from games.rules.position import Accept, Hold, Move, Position
from games.rules.strategy import Choice, Kept, Strategy, best_choice, best_points, kept_by

SMALL_FIGURE = 15
LOWEST_GOOD_PAIR = 3
LOWEST_HIGH_DIE = 5
NEXT_BEST_DIE = 4
STRAIGHT_CHASED_FROM = 4
"""So many held dice, no two of them alike, can be meant only for Postupka."""


class Rule(Enum):
    TAKE_THE_FIGURE = auto()
    HOLD_A_PAIR = auto()
    HOLD_TWO_PAIRS = auto()
    DROP_LOW_PAIRS = auto()
    ADD_A_HIGH_DIE = auto()
    IGNORE_THE_STRAIGHT = auto()


class SpecialCase(Enum):
    """Where perfect play departs from the rules."""

    THREE_ONES = auto()
    WEAK_THREES = auto()
    LAST_ROLL = auto()


def choice(hand: Dice, broken: Rule | None = None) -> Choice:
    """What the rules say of a sorted hand. In place of a `broken` one comes the habit that it warns of."""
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
    """The points a game that it costs to break this rule while keeping the others."""
    return expected_score() - expected_score(rule)


def rule_for(position: Position) -> Rule | None:
    """The rule that names the best move. None where the rules lead elsewhere, or leave nothing to choose."""
    if position.accepted or position.is_over:
        return None
    hand = tuple(sorted(position.dice))
    kept = choice(hand)
    if kept != best_choice(hand, position.rolls_left):
        return None
    if kept is None:
        return Rule.TAKE_THE_FIGURE
    pairs = _pairs(kept)
    if not pairs:
        return Rule.DROP_LOW_PAIRS
    if len(pairs) == 2:
        return Rule.HOLD_TWO_PAIRS
    return Rule.ADD_A_HIGH_DIE if _high_dice(kept) else Rule.HOLD_A_PAIR


def broken_by(position: Position, move: Move | None) -> Rule | None:
    """The rule that says most about a move's fault. None also where to keep the rules is no remedy."""
    rule = rule_for(position)
    if rule is Rule.TAKE_THE_FIGURE:
        points = position.offers[move.figure] if isinstance(move, Accept) else 0
        return rule if points < best_points(position.dice) else None
    if rule is None or not isinstance(move, Hold):
        return None
    return next(iter(_broken_by_hold(position.dice, kept_by(move, position.dice))), None)


def special_case(position: Position) -> SpecialCase | None:
    """Why the best move is not the one that the rules give, where a sentence can say it."""
    if position.accepted or not position.rolls_left:
        return None
    hand = tuple(sorted(position.dice))
    by_thumb = choice(hand)
    best = best_choice(hand, position.rolls_left)
    if best is None or best == by_thumb:
        return None
    if by_thumb is None:
        return SpecialCase.THREE_ONES
    if position.rolls_left == 1:
        return SpecialCase.LAST_ROLL
    if LOWEST_GOOD_PAIR in by_thumb and LOWEST_GOOD_PAIR not in best:
        return SpecialCase.WEAK_THREES
    return None


def _broken_by_hold(dice: Dice, kept: Kept) -> list[Rule]:
    """For dice that offer no figure. The rule that says most about the hold comes first."""
    good_pairs = _good_pairs(dice)
    dropped_pairs = [face for face in good_pairs if kept.count(face) < 2]
    high_dice = _high_dice(dice)
    is_broken = {
        Rule.IGNORE_THE_STRAIGHT: len(kept) >= STRAIGHT_CHASED_FROM and not _pairs(kept),
        Rule.DROP_LOW_PAIRS: any(face < LOWEST_GOOD_PAIR for face in kept)
        or (not good_pairs and kept != _best_singles(dice)),
        Rule.HOLD_TWO_PAIRS: len(good_pairs) == 2 and bool(dropped_pairs),
        Rule.HOLD_A_PAIR: len(good_pairs) == 1 and bool(dropped_pairs),
        Rule.ADD_A_HIGH_DIE: len(good_pairs) == 1 and bool(high_dice) and max(high_dice) not in kept,
    }
    return [rule for rule in is_broken if is_broken[rule]]


def _pairs(dice: Dice) -> set[int]:
    return {face for face in dice if dice.count(face) == 2}


def _good_pairs(dice: Dice) -> set[int]:
    return {face for face in _pairs(dice) if face >= LOWEST_GOOD_PAIR}


def _high_dice(dice: Dice) -> Kept:
    """The five and the six, where they are single."""
    return tuple(sorted(face for face in dice if face >= LOWEST_HIGH_DIE and dice.count(face) == 1))


def _best_singles(dice: Dice) -> Kept:
    """What to hold of dice with no figure and no good pair. With no five or six, they always have a four."""
    return _high_dice(dice) or (NEXT_BEST_DIE,)
