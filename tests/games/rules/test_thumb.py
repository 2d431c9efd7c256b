import pytest

from games.display.coach.advice import ADVICE
from games.rules import strategy, thumb
from games.rules.position import Position
from games.rules.thumb import Rule

PAR = 195.213491


@pytest.mark.parametrize("advice", ADVICE, ids=lambda advice: advice.rule.name)
def test_a_rule_of_thumb_agrees_with_the_solver_on_its_example_and_is_worth_points(advice):
    hand = tuple(sorted(map(int, advice.faces)))
    best = strategy.best_choice(hand, 10)
    assert thumb.choice(hand) == best
    assert thumb.choice(hand, broken=advice.rule) != best
    assert advice.worth > 1


def test_the_rules_of_thumb_come_within_a_point_of_par():
    assert PAR - 1 < thumb.expected_score() < PAR


@pytest.mark.parametrize(
    ("dice", "rolls_left", "rules"),
    [
        ("333146", 10, [Rule.TAKE_THE_FIGURE]),
        ("333355", 0, [Rule.TAKE_THE_FIGURE]),
        ("661234", 10, [Rule.HOLD_A_PAIR]),
        ("446612", 10, [Rule.HOLD_TWO_PAIRS]),
        ("221356", 10, [Rule.DROP_LOW_PAIRS]),
        ("445612", 10, [Rule.HOLD_A_PAIR, Rule.ADD_A_HIGH_DIE]),
        ("335612", 10, []),
        ("224413", 1, []),
        ("111256", 10, []),
        ("661234", 0, []),
    ],
)
def test_a_position_has_the_rules_that_give_its_best_move(dice, rolls_left, rules):
    assert list(thumb.rules_for(Position(tuple(map(int, dice)), rolls_left))) == rules
