"""The trainer's course, drawn from the solver: a topic for each rule of thumb, and then the exceptions.

Most of it is the hands that cost a pair-holder a point or more. A pair-holder takes every figure and
otherwise holds all pairs, as most newcomers do.
"""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from random import Random

from games.rules import thumb
from games.rules.dice import Dice
from games.rules.figures import offers
from games.rules.position import Position
from games.rules.strategy import HANDS, Choice, best_choice, perfect
from games.rules.thumb import Rule


class SpecialCase(Enum):
    """A kind of position in which perfect play departs from the rules of thumb."""

    WEAK_THREES = auto()
    LAST_ROLL = auto()


Topic = Rule | SpecialCase
TOPICS: list[Topic] = [*Rule, *SpecialCase]

MID_GAME = 10
MID_GAME_ROLLS = range(6, 16)
"""With any of these rolls left, a hand has the same best move."""
WORTH_LEARNING = 1.0
EXAMPLES = 3
"""The number of positions for a rule that a pair-holder keeps anyway."""
LAST_ROLL_EXAMPLES = 8


def pair_holder(hand: Dice) -> Choice:
    return None if offers(hand) else tuple(face for face in hand if hand.count(face) == 2)


@cache
def positions_by_topic() -> dict[Topic, list[Position]]:
    """Returns each topic's positions, in the course's order. No hand comes twice."""
    hands: dict[Topic, list[Dice]] = {topic: [] for topic in TOPICS}
    unused = []
    for hand in HANDS:
        if _loss(hand, MID_GAME, pair_holder(hand)) >= WORTH_LEARNING:
            hands[_topic_of(hand)].append(hand)
        else:
            unused.append(hand)

    hands[SpecialCase.LAST_ROLL] = _last_roll_examples(unused)
    for rule in Rule:
        if not hands[rule]:
            taken = {hand for chosen in hands.values() for hand in chosen}
            hands[rule] = _examples(rule, [hand for hand in unused if hand not in taken])
    return {topic: _dealt(topic, hands[topic]) for topic in TOPICS}


def _loss(hand: Dice, rolls_left: int, choice: Choice) -> float:
    best = perfect().value_of(hand, rolls_left, best_choice(hand, rolls_left))
    return best - perfect().value_of(hand, rolls_left, choice)


def _topic_of(hand: Dice) -> Topic:
    """Finds the topic of a pair-holder's costly hand. Among these, the rules fail only on threes."""
    rules = thumb.rules_for(Position(hand, MID_GAME))
    return rules[-1] if rules else SpecialCase.WEAK_THREES


def _examples(rule: Rule, hands: list[Dice]) -> list[Dice]:
    """Picks hands in which the rule gives the best move, and the habit that it warns of is costly."""
    fitting = [
        hand
        for hand in hands
        if thumb.choice(hand) == best_choice(hand, MID_GAME)
        and _loss(hand, MID_GAME, thumb.choice(hand, broken=rule)) >= WORTH_LEARNING
    ]
    return _spread(fitting, EXAMPLES)


def _last_roll_examples(hands: list[Dice]) -> list[Dice]:
    """Picks hands whose best move changes on the last roll, one for each such change."""
    by_change = {
        (best_choice(hand, MID_GAME), best_choice(hand, 1)): hand
        for hand in hands
        if not thumb.rules_for(Position(hand, 1)) and best_choice(hand, MID_GAME) != best_choice(hand, 1)
    }
    return _spread(list(by_change.values()), LAST_ROLL_EXAMPLES)


def _spread(hands: Sequence[Dice], count: int) -> list[Dice]:
    """Picks `count` hands at even intervals, since neighbours are much alike."""
    count = min(count, len(hands))
    interval = len(hands) / count
    return [hands[int((index + 0.5) * interval)] for index in range(count)]


def _dealt(topic: Topic, hands: list[Dice]) -> list[Position]:
    """Shuffles the hands and their dice, in the same way in every process."""
    shuffler = Random(topic.name)
    positions = []
    for hand in shuffler.sample(hands, len(hands)):
        rolls_left = 1 if topic is SpecialCase.LAST_ROLL else shuffler.choice(MID_GAME_ROLLS)
        positions.append(Position(tuple(shuffler.sample(hand, len(hand))), rolls_left))
    return positions
