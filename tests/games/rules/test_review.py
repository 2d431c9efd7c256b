from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import strategy
from games.rules.opponents import Opponent
from games.rules.position import Accept, Hold
from games.rules.replay import replay
from games.rules.review import review
from tests.support.rigging import secret_number, turns_played

SECRETS = st.binary(min_size=32, max_size=32)


def legal_moves(position):
    sizes = range(1 if position.accepted else 6)
    holds = [Hold(frozenset(held)) for size in sizes for held in combinations(range(6), size)]
    return [*map(Accept, position.offers), *(holds if position.rolls_left else [None])]


@pytest.mark.slow
@given(SECRETS, st.data())
def test_any_game_scores_par_plus_luck_minus_lost(secret, data):
    turns = turns_played(secret, lambda position: data.draw(st.sampled_from(legal_moves(position))))
    result = review(turns)
    assert strategy.par() + result.luck - result.lost == pytest.approx(sum(t.points for t in turns), abs=1e-6)
    for step in result.steps:
        assert strategy.move_value(step.position, step.move) <= strategy.value(step.position) + 1e-9
    assert result.lost >= 0


@pytest.mark.slow
@given(SECRETS)
def test_following_the_hints_loses_nothing(secret):
    assert review(turns_played(secret, strategy.best_move)).lost == 0


@pytest.mark.parametrize("rolls", range(1, 20))
def test_a_game_cut_short_is_not_blamed_for_the_rolls_that_it_never_had(rolls):
    turns = turns_played(secret_number(1), strategy.best_move)[:rolls]
    result = review(turns)
    assert result.lost == 0
    assert strategy.par() + result.luck - result.unplayed == pytest.approx(sum(t.points for t in turns))


def test_the_coachs_game_follows_from_its_secret_and_loses_nothing():
    secret = secret_number(2)
    assert replay(secret, Opponent.COACH.play(secret)).is_over
    assert review(Opponent.COACH.play(secret)).lost == 0
