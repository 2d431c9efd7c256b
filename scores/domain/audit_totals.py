"""Checks what is added up from games: rooms' tallies and seasons, the scores of each day, and ladders."""

from collections import defaultdict
from collections.abc import Iterator

from django.db import transaction

from games.domain import steps
from games.domain.daily import spreads
from games.domain.rooms import tallies
from games.domain.table import ladder
from games.models import DailyScore, Deal, Game, Member, Room, Season, Status
from games.models.rooms import TRAITS
from games.rules import results


def faults_of_totals() -> Iterator[tuple[str, list[str]]]:
    """Yields the name of each room, day or ladder whose totals are wrong, with a list of what is wrong."""
    rooms = Room.objects.order_by("pk").values_list("pk", "code", named=True)
    for room_id, code in steps.in_pages(rooms):
        faults = _confirmed_faults_of_room(room_id)
        if faults:
            yield f"Room {code}", faults
    days = Deal.objects.filter(day__isnull=False).order_by("pk").values_list("pk", "day", named=True)
    for deal_id, day in steps.in_pages(days):
        faults = _faults_of_spread(deal_id)
        if faults:
            yield f"The dice of {day}", faults
    for fault in ladder.unearned():
        yield "Ladders", [fault]


def _confirmed_faults_of_room(room_id: int) -> list[str]:
    """Returns the room's faults. If it seems to have any, it is checked again while it is locked."""
    if not any(_faults_of_room(room_id)):
        return []
    # A round may have closed between two of those reads. That cannot happen while the room is locked.
    with transaction.atomic():
        Room.objects.select_for_update(no_key=True).filter(pk=room_id).first()
        return list(_faults_of_room(room_id))


def _faults_of_room(room_id: int) -> Iterator[str]:
    present = Member.objects.filter(room=room_id).present()
    kinds_that_pass_on = [kind for kind, traits in TRAITS.items() if not traits.depends_on_its_owner]
    if (
        present.filter(room__kind__in=kinds_that_pass_on).exists()
        and not present.filter(is_owner=True).exists()
    ):
        yield "it has members, but no owner"
    running = Game.objects.filter(deal__room=room_id, deal__closed=False, status=Status.PLAYING)
    for game in running.exclude(player__in=present.values("player")):
        yield f"game {game} is under way, but its player has gone"
    if Deal.objects.filter(room=room_id, closed=True, decided=False).exists():
        yield "it has a round that is closed, but not decided"
    for member in tallies.miscounted(room_id):
        yield (
            f"the tally of {member.player or member} should have "
            f"wins {member.wins}, total {member.total} and rounds {member.rounds}"
        )
    for season in Season.objects.filter(room=room_id):
        yield from _faults_of_season(season)


def _faults_of_season(season: Season) -> Iterator[str]:
    """Yields what is wrong with a season.

    An ended season's table is checked against the scores that were stored with it, and not against the
    rounds' results, because the owner can strike a result after the season has ended.
    """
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
    """Compares a day's stored number of games for each score with a fresh count.

    A number that changes during the count is skipped, because a game has just been added to it.
    """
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
