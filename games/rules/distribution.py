"""The exact distribution of perfect play's score.

A figure starts the game afresh with fewer rolls, so only the time and the points of the next one matter.
"""

from collections import defaultdict
from functools import cache

from games.rules.dice import FACES
from games.rules.position import ROLLS
from games.rules.strategy import HANDS, ONE_MORE_DIE, Kept, best_choice, best_points


@cache
def chances(rolls: int = ROLLS) -> list[float]:
    """The chance of each score from 0 up."""
    if not rolls:
        return [1.0]
    total = [0.0] * (rolls * max(map(best_points, HANDS)) + 1)
    for (rolls_left, points), chance in _next_figure(rolls).items():
        for score, later in enumerate(chances(rolls_left), start=points):
            total[score] += chance * later
    return total


def share_below(score: int) -> float:
    """The share of perfect games that score less."""
    return sum(chances()[:score])


def _next_figure(rolls: int) -> dict[tuple[int, int], float]:
    """The chance that the next figure comes with so many rolls left and so many points (0 if none comes)."""
    figures: dict[tuple[int, int], float] = defaultdict(float)
    holds: dict[Kept, float] = {(): 1.0}
    for rolls_left in reversed(range(rolls)):
        fallen, holds = _thrown(holds), defaultdict(float)
        for hand in HANDS:
            kept = best_choice(hand, rolls_left)
            if kept is None:
                figures[rolls_left, best_points(hand)] += fallen[hand]
            else:
                holds[kept] += fallen[hand]
    return figures


def _thrown(holds: dict[Kept, float]) -> dict[Kept, float]:
    reached = defaultdict(float, holds)
    for kept, outcomes in reversed(ONE_MORE_DIE.items()):
        for outcome in outcomes:
            reached[outcome] += reached[kept] / len(FACES)
    return reached
