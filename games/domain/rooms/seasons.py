"""Starting a season, and ending one early. `schedule` turns its rounds, and `season_tables` ranks them."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.domain import throttle
from games.domain.refusals import Conflict
from games.domain.rooms import closing, rights, rounds, schedule, season_tables
from games.models import Player, Room, Season

FEWEST_ROUNDS, MOST_ROUNDS = 2, 52
MOST_DAYS = 14


def last_season(room: Room) -> Season | None:
    return room.seasons.order_by("-number").first()


@transaction.atomic
def start(
    room: Room,
    owner: Player,
    after: int,
    *,
    length: int,
    best: int | None = None,
    days: int | None = None,
    minutes: int | None = None,
    confirmed: bool = False,
    address: str = "",
) -> None:
    """Starts the season that follows number `after`. If that has happened already, it does nothing.

    `minutes` limits its first round.
    """
    rights.act_as_owner(room, owner)
    last_round = schedule.last_round(room)
    last = last_season(room)
    last_number = last.number if last else 0
    if after < last_number:
        return
    if last and last.is_running:
        raise Conflict(_("A season is running. End it before you start another."))
    if after > last_number:
        raise NoSuchSeason
    closing.ask_before_closing(last_round, confirmed=confirmed)
    throttle.spend("round", settings.KOSTKY_STARTS_PER_HOUR, owner, address)
    if last_round:
        closing.close_round(last_round)
    first_round = schedule.number_of(last_round) + 1
    season = room.seasons.create(
        number=after + 1, first_round=first_round, length=length, best=best or length, days=days
    )
    rounds.open_now(room, first_round, season, minutes)


@transaction.atomic
def end(room: Room, player: Player, number: int, *, confirmed: bool = False) -> None:
    """Ends the season, and opens no round. Its open round closes and counts. A repeat does nothing.

    The owner can end it at any time. A member can end it in its last round, if they could start a round.
    """
    member = rights.act_as_member(room, player)
    last_round = schedule.last_round(room)
    season = schedule.running_season(last_round)
    is_running = season is not None and season.number == number
    if is_running and not member.is_owner:
        if not (last_round and last_round.is_last_of_its_season):
            raise rights.NotTheOwner
        rounds.refuse_unless_member_may_go_on(room, last_round, player)
    if not room.seasons.filter(number=number).exists():
        raise NoSuchSeason if member.is_owner else rights.NotTheOwner
    if last_round is None or season is None or not is_running:
        return
    closing.ask_before_closing(last_round, confirmed=confirmed)
    closing.close_round(last_round)
    if season.is_running:
        season_tables.end(season, timezone.now())


class NoSuchSeason(Conflict):
    def __init__(self) -> None:
        super().__init__(_("This room has had no such season."))
