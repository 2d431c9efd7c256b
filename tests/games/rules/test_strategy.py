from itertools import accumulate, combinations
from math import sqrt
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.display.advice import ADVICE
from games.rules import distribution, fairness, strategy, thumb
from games.rules.figures import Figure
from games.rules.position import Accept, Hold, Position
from games.rules.review import review
from tests.support.rigging import secret_number, turns_played

PAR = 195.213491
SECRETS = st.binary(min_size=32, max_size=32)


@pytest.mark.parametrize(("rolls", "par"), [(1, 6.583976), (2, 16.438404), (10, 95.872436), (20, PAR)])
def test_par(rolls, par):
    assert round(strategy.par(rolls), 6) == par


@pytest.mark.parametrize(
    ("dice", "rolls_left", "hint", "value"),
    [
        ((1, 2, 3, 4, 5, 5), 10, "hold:4,5", 101.526001),
        ((6, 6, 1, 2, 3, 4), 1, "hold:0,1", 14.287037),
        ((3, 3, 5, 5, 1, 6), 5, "hold:2,3,5", 53.224914),
    ],
)
def test_known_positions(dice, rolls_left, hint, value):
    position = Position(dice, rolls_left)
    assert (str(strategy.best_move(position)), round(strategy.value(position), 6)) == (hint, value)


def test_never_holding_averages_131_68():
    assert round(strategy.Strategy(lambda hand, rolls_left: [None]).expected_score(), 2) == 131.68


def test_moves_of_equal_value_are_equally_right():
    sixes = Position((6,) * 6, 5)
    assert strategy.loss(sixes, Accept(Figure.GENERAL)) == strategy.loss(sixes, Accept(Figure.CISLA)) == 0


def test_a_lesser_figure_and_a_last_one_passed_up_are_losses():
    last = Position((3, 3, 3, 3, 5, 5), 0)
    assert strategy.loss(last, Accept(Figure.CISLA)) == 10
    assert strategy.loss(last, None) == 22


def test_following_the_hints_averages_par():
    games = 3000
    played = (turns_played(secret_number(seed), strategy.best_move) for seed in range(games))
    average = mean(sum(turn.points for turn in turns) for turns in played)
    assert average == pytest.approx(PAR, abs=3 * 33.58 / sqrt(games))


def test_the_distribution_of_perfect_play():
    chances = distribution.chances()
    assert len(chances) - 1 == 720
    assert sum(score * chance for score, chance in enumerate(chances)) == pytest.approx(PAR, abs=1e-6)
    assert round(sqrt(sum((score - PAR) ** 2 * chance for score, chance in enumerate(chances))), 2) == 33.58
    below = list(accumulate(chances))
    quantiles = [next(s for s, share in enumerate(below) if share >= q) for q in (0.01, 0.1, 0.5, 0.9, 0.99)]
    assert quantiles == [119, 152, 195, 238, 275]


def legal_moves(position):
    sizes = range(1 if position.accepted else 6)
    holds = [Hold(frozenset(held)) for size in sizes for held in combinations(range(6), size)]
    return [*map(Accept, position.offers), *(holds if position.rolls_left else [None])]


@given(SECRETS, st.data())
def test_any_game_scores_par_plus_luck_minus_lost(secret, data):
    turns = turns_played(secret, lambda position: data.draw(st.sampled_from(legal_moves(position))))
    result = review(turns)
    assert strategy.par() + result.luck - result.lost == pytest.approx(sum(t.points for t in turns), abs=1e-6)
    for step in result.steps:
        assert strategy.move_value(step.position, step.move) <= strategy.value(step.position) + 1e-9
    assert result.lost >= 0


@given(SECRETS)
def test_following_the_hints_loses_nothing(secret):
    assert review(turns_played(secret, strategy.best_move)).lost == 0


@pytest.mark.parametrize("advice", ADVICE, ids=lambda advice: advice.rule.name)
def test_a_rule_of_thumb_agrees_with_the_solver_on_its_example_and_is_worth_points(advice):
    hand = tuple(sorted(map(int, advice.faces)))
    assert thumb.choice(hand) == strategy.best_choice(hand, 10) != thumb.choice(hand, broken=advice.rule)
    assert advice.worth > 1


def test_the_rules_of_thumb_come_within_a_point_of_par():
    assert PAR - 1 < thumb.expected_score() < PAR


@pytest.mark.parametrize(("statistic", "p"), [(0, 1), (1.145, 0.95), (11.070, 0.05), (15.086, 0.01)])
def test_p_values_match_the_chi_square_table(statistic, p):
    assert fairness.p_value(statistic) == pytest.approx(p, abs=1e-4)


def test_the_chi_square_statistic():
    assert fairness.chi_square([5, 8, 9, 8, 10, 20]) == pytest.approx(13.4)
