"""How many players had which score, as the bars of a histogram."""

from collections.abc import Mapping
from typing import NamedTuple

BAND = 20
"""The points that one bar covers."""
USUAL_SCORES = (100, 299)


class Band(NamedTuple):
    low: int
    high: int
    players: int
    is_marked: bool


def bands_of(players_by_score: Mapping[int, int], marked: int | None) -> list[Band]:
    """The lowest first. One is marked as holding a score that matters."""
    covered = [*USUAL_SCORES, *players_by_score, *([] if marked is None else [marked])]
    bands = []
    for low in range(min(covered) // BAND * BAND, max(covered) + 1, BAND):
        scores = range(low, low + BAND)
        players = sum(players_by_score.get(points, 0) for points in scores)
        bands.append(Band(low, scores[-1], players, is_marked=marked in scores))
    return bands
