import pytest

from games.display.advice import ADVICE
from games.rules import strategy, thumb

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
