from math import sqrt
from statistics import mean

import pytest

from games.rules import strategy
from games.rules.figures import Figure
from games.rules.position import Accept, Position
from tests.support.rigging import secret_number, turns_played

PAR = 195.213491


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
    assert str(strategy.best_move(position)) == hint
    assert round(strategy.value(position), 6) == value


def test_never_holding_averages_131_68():
    assert round(strategy.Strategy(lambda hand, rolls_left: [None]).expected_score(), 2) == 131.68


def test_moves_of_equal_value_are_equally_right():
    sixes = Position((6,) * 6, 5)
    assert strategy.loss(sixes, Accept(Figure.GENERAL)) == 0
    assert strategy.loss(sixes, Accept(Figure.CISLA)) == 0


def test_a_lesser_figure_and_a_last_one_passed_up_are_losses():
    last = Position((3, 3, 3, 3, 5, 5), 0)
    assert strategy.loss(last, Accept(Figure.CISLA)) == 10
    assert strategy.loss(last, None) == 22


@pytest.mark.slow
def test_following_the_hints_averages_par():
    games = 3000
    played = (turns_played(secret_number(seed), strategy.best_move) for seed in range(games))
    average = mean(sum(turn.points for turn in turns) for turns in played)
    assert average == pytest.approx(PAR, abs=3 * 33.58 / sqrt(games))
