from statistics import quantiles

import pytest

from games.rules import thumb
from games.rules.grades import MOST_LOST, Grade, Quality, grade_of, is_mistake, quality_of
from games.rules.position import Position
from games.rules.review import Step, lost
from tests.support.coaching import holding, pair_holder, playing_by
from tests.support.rigging import greedy, secret_number, turns_played

SIMULATED_GAMES = 2000


def test_a_loss_too_small_to_show_is_no_mistake():
    dice = (2, 2, 3, 3, 4, 5)
    step = Step(Position(dice, 3), holding(dice, 3, 3, 5))
    assert step.loss > 0
    assert not step.is_mistake
    assert step.quality == Quality.BEST


@pytest.mark.parametrize("loss", [0, 0.0049, 0.0051, 0.01, 3])
def test_a_mistake_is_a_loss_that_shows_in_two_decimals(loss):
    assert is_mistake(loss) == (f"{loss:.2f}" != "0.00")


@pytest.mark.parametrize(("loss", "quality"), [(0, "best"), (0.99, "slip"), (1, "mistake"), (3, "blunder")])
def test_a_decision_has_a_quality(loss, quality):
    assert quality_of(loss) == quality


@pytest.mark.parametrize(("points", "stars"), [(0, 5), (2.4, 5), (2.6, 4), (14, 3), (42, 2), (43, 1)])
def test_a_grade_goes_by_the_whole_points_that_are_shown(points, stars):
    assert grade_of(points) == stars


@pytest.mark.slow
@pytest.mark.parametrize(
    ("grade", "player", "percentile"),
    [
        (Grade.MASTERLY, playing_by(thumb.choice), 90),
        (Grade.STRONG, playing_by(pair_holder), 25),
        (Grade.SOLID, playing_by(pair_holder), 75),
        (Grade.SHAKY, greedy, 10),
    ],
)
def test_each_grades_limit_is_that_of_a_simulated_player(grade, player, percentile):
    losses = [lost(turns_played(secret_number(number), player)) for number in range(SIMULATED_GAMES)]
    assert quantiles(losses, n=100)[percentile - 1] == pytest.approx(MOST_LOST[grade], abs=0.5)
