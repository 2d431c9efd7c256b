"""Racing a game that may be further on than one's own, or long over."""

from collections.abc import Iterable, Sequence
from typing import Any

from games.rules.position import Position


def pace(slip: Iterable[Sequence[Any]], viewer: Position) -> int:
    """The other game's score before the viewer's roll, or through it once the viewer has taken a figure.

    So it never tells whether the roll that the viewer is looking at, or a later one, will pay.
    A line of the slip is a roll's number, its figure and its points.
    """
    last_roll = viewer.roll_number if viewer.accepted else viewer.roll_number - 1
    return sum(points for number, _figure, points in slip if number <= last_roll)
