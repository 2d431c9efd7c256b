"""Whoever does as an explanation says makes the best move, and what it says of the numbers is true."""

import re
from decimal import Decimal
from itertools import combinations

import pytest
from django.utils import translation

from games.display.coach.explanations import explanation_of
from games.display.coach.sums import price_of
from games.rules import strategy
from games.rules.position import ROLLS, Accept, Position
from games.rules.review import Step
from tests.support.coaching import holding
from tests.support.reading import move_told, move_told_by_rules


@pytest.fixture(autouse=True)
def _in_english():
    with translation.override("en"):
        yield


def legal_moves(position):
    holds = {kept for size in range(6) for kept in combinations(sorted(position.dice), size)}
    moves = [holding(position.dice, *kept) for kept in holds] if position.rolls_left else [None]
    return [*moves, *map(Accept, position.offers)]


def usual(sum_):
    return round(sum_.odds.usual_points, 2)


# What each phrase claims of the other move and the best one, both as shown and exactly.
CLAIMS = {
    "the worth is almost the same": lambda other, best: best.exact.total - other.exact.total < 0.15,
    "you score fewer points now": lambda other, best: 0 < other.now < best.now,
    "you give up": lambda other, best: other.now == 0 < best.now,
    "you score now": lambda other, best: other.now > best.now == 0,
    "less often": lambda other, best: other.percent < best.percent,
    "more often": lambda other, best: other.percent > best.percent,
    "about as often": lambda other, best: other.percent == best.percent,
    "usually smaller": lambda other, best: usual(other) < usual(best),
    "usually bigger": lambda other, best: usual(other) > usual(best),
    "the next roll brings more": lambda other, best: other.next_roll > best.next_roll,
    "lose even more": lambda other, best: (
        best.head_start - other.head_start > other.next_roll - best.next_roll
    ),
    "head start": lambda other, best: (
        other.head_start < best.head_start and other.exact.head_start < best.exact.head_start
    ),
}
PART_NAMED = {"fewer points now|give up": 0, "often": 1, "head start": 2}


def check(step):
    position, explanation = step.position, explanation_of(step)
    best, other = (option.sum for option in explanation.options)
    assert strategy.loss(position, move_told(explanation.instruction, position)) == 0
    assert strategy.loss(position, explanation.best.step.move) == 0
    if explanation.advice.rules:
        assert strategy.loss(position, move_told_by_rules(explanation.advice.title, position)) == 0

    reason = explanation.reason
    claims = [claim for phrase, claim in CLAIMS.items() if phrase in reason]
    assert claims
    assert all(claim(other, best) for claim in claims), (step, reason)
    assert "give up" not in reason or f"give up {best.now} points" in reason
    gaps = [ours - theirs for ours, theirs in zip(best.exact, other.exact, strict=True)]
    named = [part for words, part in PART_NAMED.items() if re.search(words, reason)]
    assert not named or gaps[named[-1]] == max(gaps)

    assert abs(best.exact.total - other.exact.total - explanation.options[1].step.loss) < 1e-8
    if step.is_mistake:
        assert price_of(step) == best.worth - other.worth
    elif step.loss:
        assert "almost the same" in reason
    for sum_ in (best, other):
        assert abs(float(sum_.worth) - sum_.exact.total) <= 0.05 + 1e-9
        assert sum_.now + sum_.next_roll + sum_.head_start == sum_.worth
        assert sum_.head_start >= 0
        assert position.rolls_left > 1 or sum_.head_start == sum_.exact.head_start == 0


@pytest.mark.slow
@pytest.mark.parametrize("rolls_left", range(ROLLS))
def test_the_advice_is_right_and_its_reason_true_for_every_hand_and_move(rolls_left):
    for hand in strategy.HANDS:
        position = Position(hand, rolls_left)
        for move in [] if position.is_over else legal_moves(position):
            check(Step(position, move))


def explained(dice, held, rolls_left=12):
    dice = tuple(map(int, dice))
    return explanation_of(Step(Position(dice, rolls_left), holding(dice, *map(int, held))))


@pytest.mark.parametrize(
    ("dice", "held", "rolls_left", "instruction", "rules"),
    [
        ("425364", "4456", 12, "Hold the two fours and the six.", ["HOLD_A_PAIR", "ADD_A_HIGH_DIE"]),
        ("356116", "1166", 12, "Hold the two sixes and the five.", ["HOLD_A_PAIR", "ADD_A_HIGH_DIE"]),
        ("262163", "2266", 1, "Hold the two sixes.", ["HOLD_A_PAIR"]),
        ("113345", "33", 10, "Hold the five.", []),
        ("111366", "66", 12, "Take Dva plus tři for 15 points.", ["TAKE_THE_FIGURE"]),
    ],
)
def test_it_says_what_to_do_and_quotes_only_rules_that_lead_there(dice, held, rolls_left, instruction, rules):
    explanation = explained(dice, held, rolls_left)
    assert explanation.instruction.replace("\N{NO-BREAK SPACE}", " ") == instruction
    assert [rule.name for rule in explanation.advice.rules] == rules


def test_a_likelier_figure_is_not_taken_for_the_better_move():
    explanation = explained("113446", "1144")
    best, other = (option.sum for option in explanation.options)
    assert (best.percent, other.percent) == (56, 67)
    assert (best.worth, other.worth) == (Decimal("14.4"), Decimal("11.2"))
    assert "a figure comes more often, but it is usually smaller." in explanation.reason


def test_a_right_move_is_compared_with_what_a_pair_holder_does():
    assert explained("113446", "446").options[1].move.held_faces == [1, 1, 4, 4]


def test_it_speaks_czech():
    with translation.override("cs"):
        assert explained("425364", "4456").instruction == "Podržte dvě čtyřky a šestku."
