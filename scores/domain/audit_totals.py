"""Checks the rooms' owners, tallies and seasons, and recounts the spreads of today's dice."""

from collections import defaultdict
from collections.abc import Iterator

from django.db import transaction

from games.domain import steps
from games.domain.daily import spreads
from games.domain.rooms import tallies
from games.domain.table import ladder
from games.models import DailyScore, Deal, Game, Member, Room, Season
from games.rules import results


def faults_of_totals() -> Iterator[tuple[str, list[str]]]:
    """The name of each room and each day whose totals are wrong, with what is wrong."""
    rooms = Room.objects.order_by("pk").values_list("pk", "code", named=True)
    for room_id, code in steps.in_pages(rooms):
        faults = _lasting_faults_of_room(room_id)
        if faults:
            yield f"Room {code}", faults
    days = Deal.objects.filter(day__isnull=False).order_by("pk").values_list("pk", "day", named=True)
    for deal_id, day in steps.in_pages(days):
        faults = _faults_of_spread(deal_id)
        if faults:
            yield f"The dice of {day}", faults
    for fault in ladder.unearned():
        yield "Ladders", [fault]


def _lasting_faults_of_room(room_id: int) -> list[str]:
    if not any(_faults_of_room(room_id)):
        return []
    # A round may have closed between two reads. With the room locked, none can.
    with transaction.atomic():
        Room.objects.select_for_update(no_key=True).filter(pk=room_id).first()
        return list(_faults_of_room(room_id))


def _faults_of_room(room_id: int) -> Iterator[str]:
    present = Member.objects.filter(room=room_id).present()
    if present.exists() and not present.filter(is_owner=True).exists():
        yield "it has members, but no owner"
    for member in tallies.miscounted(room_id):
        yield (
            f"the tally of {member.player or member} should have "
            f"wins {member.wins}, total {member.total} and rounds {member.rounds}"
        )
    for season in Season.objects.filter(room=room_id):
        yield from _faults_of_season(season)


def _faults_of_season(season: Season) -> Iterator[str]:
    """An ended season's table is held against its own scores, since results can be struck after its end."""
    has_closed_its_last = season.rounds.filter(number=season.last_round, closed=True).exists()
    if season.is_running:
        if has_closed_its_last:
            yield f"{season} is running, but its last round has closed"
        return
    stored = list(season.places.all())
    rounds: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for place in stored:
        for number, points in place.scores:
            rounds[number][place.pk] = points
    table = results.season_table(rounds, season.best, entrants=[place.pk for place in stored])
    if {line.member: line[1:] for line in table} != {place.pk: place.line[1:] for place in stored}:
        yield f"the table of {season} does not follow from its scores"


def _faults_of_spread(deal_id: int) -> list[str]:
    """A count that changes while the games are being read is not judged: a game has just been added."""
    before = _stored_spread(deal_id)
    counted = spreads.spread_of(Game.objects.filter(deal=deal_id))
    after = _stored_spread(deal_id)
    faults = []
    for deal, points in sorted({*counted, *after}):
        stored, right = after[deal, points], counted[deal, points]
        if stored != right and stored == before[deal, points]:
            faults.append(f"the spread has {stored} games of {points} points, but should have {right}")
    return faults


def _stored_spread(deal_id: int) -> spreads.Spread:
    rows = DailyScore.objects.filter(deal=deal_id).values_list("points", "count")
    return spreads.Spread({(deal_id, points): count for points, count in rows})
