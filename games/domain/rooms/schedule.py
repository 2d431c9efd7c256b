"""When a room's rounds open and close by themselves. There is no timer: whoever reads next catches up."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.domain import new_games, steps
from games.domain.daily import days
from games.domain.rooms import attendance, closing, rights, season_tables
from games.models import Deal, DiceKind, Room, Season

LONGEST_ROUND = timedelta(days=7)
"""How long a round with no time limit lasts, unless a season's calendar says otherwise."""
ROOMS_IN_A_STEP = 2
"""Each may have a whole season to catch up on."""


def last_round(room: Room) -> Deal | None:
    """Returns the room's latest round, after doing whatever was due by now."""
    latest = _latest(room)
    return _catch_up(room) if is_due(latest) else latest


def catch_up(rooms: Iterable[Room]) -> None:
    """Does whatever is due in many rooms, in short steps. Call it outside a transaction."""
    for batch in steps.batches((room for room in rooms if is_due(_latest(room))), ROOMS_IN_A_STEP):
        for room in batch:
            with suppress(Room.DoesNotExist):  # Its last member has just left.
                _catch_up(room)


def next_change(latest: Deal | None) -> datetime | None:
    """Returns when the room's latest round closes by itself, or else when the next one opens."""
    if latest is None:
        return None
    if not latest.closed:
        return latest.closes_at
    return planned_end(latest)


def planned_end(deal: Deal) -> datetime | None:
    """Returns the midnight at which a season's calendar follows this round, however early it closes."""
    season = running_season(deal)
    return _midnights_after(deal.created_at, season.days) if season and season.days else None


def is_due(latest: Deal | None) -> bool:
    """Says whether time has overtaken the room's latest round.

    Either a deadline has passed, or the last pupil whom it waited for has stopped being here.
    """
    moment = next_change(latest)
    if latest is None or moment is None:
        return False
    if moment <= timezone.now():
        return True
    return (
        latest.is_open
        and attendance.waits_only_for_those_here(latest)
        and closing.has_all_its_results(latest)
    )


def running_season(latest: Deal | None) -> Season | None:
    """Returns the room's running season, if it has one, given the room's latest round."""
    season = latest.season if latest else None
    return season if season and season.is_running else None


def open_round(
    room: Room, number: int, season: Season | None, *, at: datetime, minutes: int | None = None
) -> Deal:
    """Opens a round as of the moment `at`. Call it with the room locked and no round open.

    A round that ran out before anybody looked has no games, so it is stored as closed at once.
    """
    closes_at = _midnights_after(at, season.days) if season and season.days else at + LONGEST_ROUND
    if minutes:
        closes_at = min(closes_at, at + timedelta(minutes=minutes))
    secret = new_games.new_secret() if room.dice == DiceKind.SAME else None
    was_missed = closes_at <= timezone.now()
    Room.objects.touch(room.pk)
    deal = room.rounds.create(
        number=number,
        season=season,
        secret=secret,
        created_at=at,
        closes_at=closes_at,
        has_time_limit=bool(minutes),
        closed=was_missed,
        decided=was_missed,
    )
    if season and was_missed and deal.is_last_of_its_season:
        season_tables.end(season, closes_at)
    return deal


def number_of(latest: Deal | None) -> int:
    """Returns the round's number, or 0 before the room's first round."""
    return (latest.number or 0) if latest else 0


def _latest(room: Room) -> Deal | None:
    return room.rounds.select_related("season").order_by("-number").first()


@transaction.atomic
def _catch_up(room: Room) -> Deal | None:
    """Closes and opens the rounds that were due. It stops with the season, so it opens 51 at most."""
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
