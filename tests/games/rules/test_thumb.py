import pytest

from games.display.coach.advice import ADVICE
from games.rules import strategy, thumb
from games.rules.figures import Figure
from games.rules.position import Accept, Position
from games.rules.review import Step
from games.rules.thumb import Rule, SpecialCase
from tests.support.coaching import holding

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


def faces(text):
    return tuple(map(int, text))


@pytest.mark.parametrize(
    ("dice", "held", "rolls_left", "rule"),
    [
        ("333146", "333", 10, Rule.TAKE_THE_FIGURE),
        ("661234", "", 10, Rule.HOLD_A_PAIR),
        ("446612", "66", 10, Rule.HOLD_TWO_PAIRS),
        ("221356", "22", 10, Rule.DROP_LOW_PAIRS),
        ("221356", "", 10, Rule.DROP_LOW_PAIRS),
        ("112234", "1122", 10, Rule.DROP_LOW_PAIRS),
        ("112234", "", 10, Rule.DROP_LOW_PAIRS),
        ("115534", "1155", 10, Rule.DROP_LOW_PAIRS),
        ("556123", "55", 10, Rule.ADD_A_HIGH_DIE),
        ("445612", "445", 10, Rule.ADD_A_HIGH_DIE),
        ("124456", "12456", 10, Rule.IGNORE_THE_STRAIGHT),
        ("335612", "336", 10, None),  # It keeps the rules, and the best move does not.
        ("224413", "22", 1, None),  # The pair of fours alone would be a mistake too.
        ("113345", "33", 10, None),  # And so would a five beside the threes.
        ("446615", "44665", 10, None),
    ],
)
def test_a_mistaken_hold_names_the_rule_that_it_broke(dice, held, rolls_left, rule):
    step = Step(Position(faces(dice), rolls_left), holding(faces(dice), *faces(held)))
    assert step.is_mistake
    assert step.broken_rule is rule


@pytest.mark.parametrize("move", [Accept(Figure.CISLA), None])
def test_a_lesser_figure_or_none_at_the_end_breaks_the_first_rule(move):
    assert Step(Position(faces("333355"), 0), move).broken_rule is Rule.TAKE_THE_FIGURE


def test_taking_three_ones_keeps_the_rule_and_meets_its_exception():
    position = Position(faces("111256"), 10)
    assert Step(position, Accept(Figure.CISLA)).broken_rule is None
    assert thumb.special_case(position) is SpecialCase.THREE_ONES


@pytest.mark.parametrize("advice", ADVICE, ids=lambda advice: advice.rule.name)
def test_the_habit_that_a_rule_warns_of_is_said_to_break_it(advice):
    hand = tuple(sorted(faces(advice.faces)))
    habit = holding(hand, *thumb.choice(hand, broken=advice.rule))
    assert Step(Position(hand, 10), habit).broken_rule is advice.rule
