"""Racing a game that may be further on than one's own, or long over."""

from collections.abc import Iterable, Sequence
from typing import Any

from games.rules.position import Position


def last_roll_shown(viewer: Position) -> int:
    """Of another's game: the roll before the viewer's, or that one too once the viewer has taken a figure.

    So it never tells whether the roll that the viewer is looking at, or a later one, will pay.
    """
    return viewer.roll_number if viewer.accepted else viewer.roll_number - 1


def pace(slip: Iterable[Sequence[Any]], through_roll: int) -> int:
    """A game's score so far. A line of the slip is a roll's number, its figure and its points."""
    return sum([points for number, _figure, points in slip if number <= through_roll])
