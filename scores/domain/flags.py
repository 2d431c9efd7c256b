"""What the site itself finds suspect in a game. A flag asks a moderator to look; it proves nothing."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from django.conf import settings

from games.domain import nicknames
from games.models import Game, Roll
from scores.models import Concern, Reason

QUICKEST_PACE = timedelta(milliseconds=200)
"""About a person's bare reaction time, with nothing left for reading six dice, choosing or the network."""


def flags_for(game: Game) -> Iterator[Concern]:
    holds = settings.KOSTKY_HOLD_FLAGGED
    pace = pace_of(game.history())
    if pace < QUICKEST_PACE:
        yield Concern(ground=Reason.SPEED, pace=pace, holds=holds)
    if not game.masked and nicknames.objection_to(game.nickname):  # It was allowed when the game began.
        yield Concern(ground=Reason.NAME, holds=holds)
    if game.restored:
        yield Concern(ground=Reason.RESTORED, holds=holds)


def pace_of(rolls: list[Roll]) -> timedelta:
    """The median time between two moves. Unlike the mean, one long pause does not change it."""
    gaps = sorted(later - earlier for earlier, later in pairwise(_move_times(rolls)))
    return gaps[len(gaps) // 2] if gaps else timedelta()


def _move_times(rolls: list[Roll]) -> Iterator[datetime]:
    for roll in rolls:
        yield roll.created_at
        if hasattr(roll, "accepted"):
            yield roll.accepted.created_at
