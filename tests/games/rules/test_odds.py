from itertools import combinations_with_replacement, product

import pytest

from games.rules import odds
from games.rules.figures import Figure, offers
from games.rules.position import Accept, Hold, Position

FACES = range(1, 7)


def counted(kept):
    """The chance of a figure and its average points, over every throw of the other dice."""
    throws = list(product(FACES, repeat=6 - len(kept)))
    points = [max(offers(kept + throw).values()) for throw in throws if offers(kept + throw)]
    return len(points) / len(throws), sum(points) / len(points)


@pytest.mark.parametrize("size", [pytest.param(size, marks=pytest.mark.slow) for size in range(4)] + [4, 5])
def test_the_odds_of_every_hold_equal_a_count_over_all_throws(size):
    for kept in combinations_with_replacement(FACES, size):
        position = Position(kept + (1,) * (6 - size), 10)
        after = odds.after(position, Hold(frozenset(range(size))))
        assert (after.chance, after.usual_points) == pytest.approx(counted(kept))


def test_after_a_figure_the_odds_are_those_of_six_fresh_dice():
    after = odds.after(Position((3, 3, 3, 3, 5, 5), 10), Accept(Figure.POKR))
    assert after.chance == pytest.approx((46_656 - 27_000) / 46_656)


def test_no_odds_follow_the_last_roll():
    assert odds.after(Position((3, 3, 3, 3, 5, 5), 0), Accept(Figure.POKR)) is None
