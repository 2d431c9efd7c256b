"""Decides which day's board a game belongs on.

A player must not be able to leave a good game unfinished until a day that is easy to win.
"""

from datetime import date, timedelta

from django.utils import timezone

from games.models import Game
from scores.models.periods import day_of

DECIDING_ROLL = 10
TIME_TO_FINISH = timedelta(hours=1)


def counted_day(game: Game) -> date:
    """Returns the day that the game counts for.

    That is the day on which it ended. But if it ended over an hour after its tenth roll, it is the day of
    that roll. A game that is still running is treated as if it ended now.
    """
    ended_at = game.ended_at or timezone.now()
    last_day = day_of(ended_at)
    # Most games are played within one day, and for them no roll has to be read.
    if day_of(game.created_at) == last_day:
        return last_day
    rolled_at = game.rolls.filter(number=DECIDING_ROLL).values_list("created_at", flat=True).first()
    if rolled_at and ended_at - rolled_at > TIME_TO_FINISH:
        return day_of(rolled_at)
    return last_day
