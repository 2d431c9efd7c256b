from itertools import accumulate
from math import sqrt

import pytest

from games.rules import distribution

PAR = 195.213491


def test_the_distribution_of_perfect_play():
    chances = distribution.chances()
    assert len(chances) - 1 == 720
    assert sum(score * chance for score, chance in enumerate(chances)) == pytest.approx(PAR, abs=1e-6)
    assert round(sqrt(sum((score - PAR) ** 2 * chance for score, chance in enumerate(chances))), 2) == 33.58
    below = list(accumulate(chances))
    quantiles = [next(s for s, share in enumerate(below) if share >= q) for q in (0.01, 0.1, 0.5, 0.9, 0.99)]
    assert quantiles == [119, 152, 195, 238, 275]
