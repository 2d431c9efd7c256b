"""Writes durations for players to read."""

from datetime import timedelta


def whole_seconds(duration: timedelta) -> int:
    return max(0, round(duration.total_seconds()))


def clock(duration: timedelta) -> str:
    """Writes a duration as 3:07, 1:03:07 or 12 d 1 h. All three read the same in Czech."""
    minutes, seconds = divmod(whole_seconds(duration), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        return f"{days} d {hours} h"
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def time_left(seconds: int) -> str:
    """Writes the time left as 9:58, 5 h 12 min or 3 d 4 h. static/js/countdown.js uses the same forms."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        return f"{days} d {hours} h"
    return f"{hours} h {minutes} min" if hours else f"{minutes}:{seconds:02}"
