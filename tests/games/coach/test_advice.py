"""Whoever does as an explanation says makes the best move, in any position and after any mistake."""

from collections import Counter
from itertools import combinations

import pytest

from games.display.coach.explanations import Explanation
from games.rules import course, strategy
from games.rules.position import ROLLS, Accept, Position
from games.rules.review import Step
from tests.support.coaching import holding


def pairs(dice, lowest=3):
    return [face for face in sorted(dice) if dice.count(face) == 2 and face >= lowest]


def high_dice(dice):
    return [face for face in sorted(dice) if face >= 5]


def pair_and_high_die(dice):
    pair = pairs(dice)[-2:]
    return [*pair, max(face for face in high_dice(dice) if face not in pair)]


# The faces that a reader of these words holds. None takes the best figure.
READINGS = {
    "Take the best figure": lambda dice: None,
    "hold your highest pair": lambda dice: pairs(dice)[-2:],
    "Hold two pairs": pairs,
    "With no better pair, keep just a five and a six": lambda dice: pairs(dice) or high_dice(dice) or [4],
    "beside a single pair": pair_and_high_die,
    "a five and a six are worth a little more": high_dice,
    "keep all your fives and sixes": high_dice,
    "hold both pairs": lambda dice: pairs(dice, lowest=1),
    "Hold every pair but ones": lambda dice: pairs(dice, lowest=2),
    "Hold just your highest pair": lambda dice: pairs(dice)[-2:],
    "Hold just the six": lambda dice: [6],
}


def words_of(step):
    explanation = Explanation(step)
    return f"{explanation.advice.title}. {explanation.advice.text} {explanation.remark}"


def mistakes_in(position):
    hand = sorted(position.dice)
    holds = {kept for size in range(6) for kept in combinations(hand, size)}
    moves = [holding(position.dice, *kept) for kept in holds] if position.rolls_left else [None]
    steps = [Step(position, move) for move in [*moves, *map(Accept, position.offers)]]
    return [step for step in steps if step.is_mistake]


def check_advice(step):
    """Nothing that it says to keep is a die that the best move throws, and its last word is the best move."""
    position, words = step.position, words_of(step)
    best = strategy.best_choice(tuple(sorted(position.dice)), position.rolls_left)
    said = sorted((phrase for phrase in READINGS if phrase in words), key=words.index)
    told = [READINGS[phrase](position.dice) for phrase in said]
    for faces in told:
        assert faces is None if best is None else set(faces) <= set(best), (step, words)
    if "The extra dice" in words:
        assert Counter(best) < Counter(strategy.kept_by(step.move, position.dice)), (step, words)
    else:
        assert (told[-1] and tuple(sorted(told[-1]))) == best, (step, words)


@pytest.mark.slow
@pytest.mark.parametrize("topic", course.TOPICS, ids=lambda topic: topic.name)
def test_advice_leads_to_the_best_move_in_every_position_of_the_course(topic):
    for position in course.positions_by_topic()[topic]:
        for step in mistakes_in(position):
            check_advice(step)


@pytest.mark.slow
def test_advice_leads_to_the_best_move_with_any_dice():
    """The rolls left matter to it only by the best move, and by whether there are none, one or more."""
    positions = {
        (hand, strategy.best_choice(hand, rolls_left), min(rolls_left, 2)): Position(hand, rolls_left)
        for hand in strategy.HANDS
        for rolls_left in range(ROLLS)
    }
    for position in positions.values():
        for step in mistakes_in(position):
            check_advice(step)


@pytest.mark.parametrize(
    ("dice", "held", "rolls_left", "said", "not_said"),
    [
        ("113345", "33", 10, "Let the threes go", "beside"),
        ("113345", "335", 10, "Let the threes go", "beside"),
        ("122356", "12356", 10, "keep just a five and a six", "the pair"),
        ("122356", "56", 1, "Hold just the six", "twos"),
    ],
)
def test_advice_does_not_send_the_player_to_another_mistake(dice, held, rolls_left, said, not_said):
    dice = tuple(map(int, dice))
    words = words_of(Step(Position(dice, rolls_left), holding(dice, *map(int, held))))
    assert said in words
    assert not_said not in words


def test_with_no_roll_left_it_promises_no_fresh_dice():
    for step in mistakes_in(Position((3, 3, 3, 3, 5, 5), 0)):
        assert words_of(step).startswith("Take the best figure")
        assert "next roll" not in words_of(step)
