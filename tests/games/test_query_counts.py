"""A move takes as many queries late in a game on a busy site as early in the site's first game."""

import pytest

from games.domain import new_games
from games.rules.dice import throw
from games.rules.figures import offers
from tests.support.queries import count_queries
from tests.support.rigging import entered, played_game, secret_where

LATE_ROLL = 18


def offers_early_and_late(secret):
    return offers(throw(secret, 1)) and offers(throw(secret, LATE_ROLL))


def accept_and_roll(visitor):
    best_figure = next(iter(visitor.page.offers))
    return {"accept": count_queries(visitor.accept, best_figure), "roll": count_queries(visitor.roll)}


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["ranked", "practice"])
def test_a_move_takes_no_more_queries_for_more_rolls_and_games(visitor, monkeypatch, mode):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_where(offers_early_and_late))
    visitor.start(mode=mode)
    early = accept_and_roll(visitor)

    played_game()
    for points in range(10):
        entered(points)
        entered(points, visitor.player)
    for _roll in range(2, LATE_ROLL):
        if visitor.page.offers:
            visitor.accept(next(iter(visitor.page.offers)))
        visitor.roll()
    assert accept_and_roll(visitor) == early
