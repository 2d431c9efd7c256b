"""When a room's rounds open and close by themselves. There is no timer: whoever reads next catches up."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.domain import new_games
from games.domain.daily import days
from games.domain.rooms import closing, rights
from games.models import Deal, DiceKind, Room, Season

LONGEST_ROUND = timedelta(days=7)
"""Unless a season's calendar says otherwise."""


def last_round(room: Room) -> Deal | None:
    """The latest round, after whatever was due has happened."""
    latest = _latest(room)
    return _catch_up(room) if is_due(latest) else latest


def next_change(latest: Deal | None) -> datetime | None:
    """When the room's latest round closes by itself, or else when the next one opens."""
    if latest is None:
        return None
    if not latest.closed:
        return latest.closes_at
    return planned_end(latest)


def planned_end(deal: Deal) -> datetime | None:
    """The midnight at which a running season's calendar turns from this round, however early it closes."""
    season = running_season(deal)
    return _midnights_after(deal.created_at, season.days) if season and season.days else None


def is_due(latest: Deal | None) -> bool:
    moment = next_change(latest)
    return moment is not None and moment <= timezone.now()


def running_season(latest: Deal | None) -> Season | None:
    """A season opens with its first round, so the room's latest round tells whether one is running."""
    season = latest.season if latest else None
    return season if season and season.is_running else None


def open_round(
    room: Room, number: int, season: Season | None, *, at: datetime, minutes: int | None = None
) -> Deal:
    """Call it with the room locked and no round open."""
    closes_at = _midnights_after(at, season.days) if season and season.days else at + LONGEST_ROUND
    if minutes:
        closes_at = min(closes_at, at + timedelta(minutes=minutes))
    secret = new_games.new_secret() if room.dice == DiceKind.SAME else None
    return room.rounds.create(number=number, season=season, secret=secret, created_at=at, closes_at=closes_at)


def number_of(latest: Deal | None) -> int:
    """0 before the first round."""
    return (latest.number or 0) if latest else 0


def _latest(room: Room) -> Deal | None:
    return room.rounds.select_related("season").order_by("-number").first()


@transaction.atomic
def _catch_up(room: Room) -> Deal | None:
    """It ends with the season at the latest, so it opens 51 rounds at most."""
    rights.lock(room)
    latest = _latest(room)
    while latest and is_due(latest):
        if not latest.closed:
            closing.close_round(latest)
            continue
        opened_at = next_change(latest)
        assert opened_at
        latest = open_round(room, number_of(latest) + 1, latest.season, at=opened_at)
    return latest


def _midnights_after(opened_at: datetime, midnights: int) -> datetime:
    first_day = timezone.localdate(opened_at, timezone.get_default_timezone())
    return days.end_of(first_day + timedelta(days=midnights - 1))
