"""Durations as a player reads them."""

from datetime import timedelta


def clock(duration: timedelta) -> str:
    """A duration as 3:07, or as 1:03:07."""
    minutes, seconds = divmod(max(0, round(duration.total_seconds())), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
