"""Racing a game that may be further on than one's own, or long over."""

from collections.abc import Iterable, Sequence
from typing import Any

from games.rules.position import Position


def last_roll_shown(viewer: Position) -> int:
    """Returns the last roll of another game whose points the viewer may see.

    That is the roll before the viewer's own, or the same roll once the viewer has taken a figure. Both games
    may have the same dice, so the points of a later roll would tell the viewer that it can make a figure.
    """
    return viewer.roll_number if viewer.accepted else viewer.roll_number - 1


def pace(slip: Iterable[Sequence[Any]], through_roll: int) -> int:
    """Adds up a slip as far as a roll. A line of the slip is a roll's number, its figure and its points."""
    return sum([points for number, _figure, points in slip if number <= through_roll])
