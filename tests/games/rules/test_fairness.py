import pytest

from games.rules import fairness


@pytest.mark.parametrize(("statistic", "p"), [(0, 1), (1.145, 0.95), (11.070, 0.05), (15.086, 0.01)])
def test_p_values_match_the_chi_square_table(statistic, p):
    assert fairness.p_value(statistic) == pytest.approx(p, abs=1e-4)


def test_the_chi_square_statistic():
    assert fairness.chi_square([5, 8, 9, 8, 10, 20]) == pytest.approx(13.4)
