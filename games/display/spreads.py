"""Groups players' scores into the bars of a histogram."""

from collections.abc import Mapping
from typing import NamedTuple

BAND = 20
"""One bar covers this many points."""
USUAL_SCORES = (100, 299)


class Band(NamedTuple):
    low: int
    high: int
    players: int
    is_marked: bool


def bands_of(players_by_score: Mapping[int, int], marked: int | None) -> list[Band]:
    """Returns the bars from the lowest scores to the highest. The one that contains `marked` is marked."""
    covered = [*USUAL_SCORES, *players_by_score, *([] if marked is None else [marked])]
    bands = []
    for low in range(min(covered) // BAND * BAND, max(covered) + 1, BAND):
        scores = range(low, low + BAND)
        players = sum(players_by_score.get(points, 0) for points in scores)
        bands.append(Band(low, scores[-1], players, is_marked=marked in scores))
    return bands
