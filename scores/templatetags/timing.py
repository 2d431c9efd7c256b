"""The template tag that shows moderators a game roll by roll, with the time that each move took."""

from datetime import datetime
from typing import Any, NamedTuple

from django import template

from games.models import Game
from games.rules import review
from games.rules.replay import Turn
from scores.domain.flags import pace_of

register = template.Library()


class TimedTurn(NamedTuple):
    turn: Turn
    score: int
    seconds_to_roll: float
    seconds_to_accept: float


@register.inclusion_tag("admin/timed_replay.html")
def timed_replay(game: Game) -> dict[str, Any]:
    rolls = game.history()
    lines = []
    score = 0
    last_move = game.created_at
    for roll in rolls:
        score += roll.turn.points
        to_roll = _seconds(last_move, roll.created_at)
        last_move = roll.accepted.created_at if roll.turn.figure else roll.created_at
        lines.append(TimedTurn(roll.turn, score, to_roll, _seconds(roll.created_at, last_move)))
    lost = review.lost([line.turn for line in lines]) if game.is_finished else None
    return {"lines": lines, "pace": pace_of(rolls).total_seconds(), "lost": lost}


def _seconds(earlier: datetime, later: datetime) -> float:
    """Returns the seconds between two moments, or 0 if the clock was set back between them."""
    return max(0, (later - earlier).total_seconds())
