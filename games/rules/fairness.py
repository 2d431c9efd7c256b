"""Pearson's chi-square test of six counts against a fair die."""

from collections.abc import Sequence
from math import erfc, exp, pi, sqrt

FEWEST_DICE = 30
"""The test is valid only when at least five dice are expected of each face."""


def chi_square(counts: Sequence[int]) -> float:
    """Returns the statistic that measures how far the counts are from being equal."""
    expected = sum(counts) / len(counts)
    return sum((count - expected) ** 2 / expected for count in counts)


def p_value(statistic: float) -> float:
    """Returns how often fair dice give a statistic at least this large, with five degrees of freedom."""
    return erfc(sqrt(statistic / 2)) + sqrt(2 * statistic / pi) * exp(-statistic / 2) * (1 + statistic / 3)
