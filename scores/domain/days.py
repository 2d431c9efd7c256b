"""The day that a game counts for. A good game cannot be parked until a day that is easy to win."""

from datetime import date, timedelta

from django.utils import timezone

from games.models import Game
from scores.models.periods import day_of

DECIDING_ROLL = 10
TIME_TO_FINISH = timedelta(hours=1)


def counted_day(game: Game) -> date:
    """The day on which it ended, or that of its tenth roll if it ended over an hour after that roll.

    A running game is taken as ending now.
    """
    ended_at = game.ended_at or timezone.now()
    last_day = day_of(ended_at)
    if day_of(game.created_at) == last_day:  # So nearly no move has to read the roll.
        return last_day
    rolled_at = game.rolls.filter(number=DECIDING_ROLL).values_list("created_at", flat=True).first()
    if rolled_at and ended_at - rolled_at > TIME_TO_FINISH:
        return day_of(rolled_at)
    return last_day
