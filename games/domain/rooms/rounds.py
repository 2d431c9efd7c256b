"""What members do with a room's rounds: start the next, play in the open one, close it."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.domain import deals, new_games, throttle
from games.domain.players import locks
from games.domain.refusals import Conflict, Forbidden
from games.domain.rooms import closing, results, rights, schedule
from games.models import Deal, Game, Mode, Player, Roll, Room

LONGEST_LIMIT = 60
"""In minutes."""
IDLE_AFTER = timedelta(minutes=10)
"""A game that has not moved for so long no longer holds up those who have finished."""
OWNER_ABSENT_AFTER = timedelta(days=7)


@transaction.atomic
def start_next(
    room: Room,
    player: Player,
    after: int,
    *,
    minutes: int | None = None,
    confirmed: bool = False,
    address: str = "",
) -> None:
    """Closes round number `after`, and opens the next. If that has happened already, it does nothing."""
    member = rights.act_as_member(room, player)
    last = schedule.last_round(room)
    is_repeat = after < schedule.number_of(last)
    if not member.is_owner and not is_repeat:
        _refuse_unless_member_may_start(room, last, player)
    if is_repeat:
        return
    if after > schedule.number_of(last):
        raise NoSuchRound
    closing.ask_before_closing(last, confirmed=confirmed)
    throttle.spend("round", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    if last:
        closing.close_round(last)
    schedule.open_round(room, after + 1, schedule.running_season(last), at=timezone.now(), minutes=minutes)


def why_only_owner_starts(room: Room, last: Deal | None, *, is_decided: bool) -> str:
    """Gives "" if a member can start the next round too."""
    season = schedule.running_season(last)
    if season and season.days:
        return _("This season’s rounds begin by themselves. Only the owner can start one sooner.")
    if season and not is_decided:
        return _("In a season, only the owner can go on before everyone has played.")
    if room.owner_starts and not _is_owner_absent(room, last):
        return _("In this room only the owner starts a round.")
    return ""


@transaction.atomic
def close(room: Room, owner: Player, number: int, *, confirmed: bool = False) -> None:
    """Closes that round. If it is closed already, it does nothing."""
    rights.act_as_owner(room, owner)
    deal = room.rounds.filter(number=number).first()
    if deal is None:
        raise NoSuchRound
    closing.ask_before_closing(deal, confirmed=confirmed)
    closing.close_round(deal)


@transaction.atomic
def play(room: Room, player: Player, *, address: str = "") -> Game:
    """The member's one game in the open round, begun now if need be."""
    player = locks.lock_player(player.pk)
    member = rights.act_as_member(room, player)
    deal = schedule.last_round(room)
    if deal is None or not deal.is_open:
        raise Conflict(_("No round is open just now."))
    game = deals.game_of(deal, player)
    if game:
        return game
    throttle.spend("shared game", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    if not member.plays:
        room.members.filter(pk=member.pk).update(plays=True)
    return new_games.create(player, Mode.ROOM, deal)


class NoSuchRound(Conflict):
    def __init__(self) -> None:
        super().__init__(_("This room has had no such round."))


def _refuse_unless_member_may_start(room: Room, last: Deal | None, player: Player) -> None:
    reason = why_only_owner_starts(room, last, is_decided=last is not None and results.is_decided(last))
    if reason:
        raise Forbidden(reason)
    if last is None or not closing.running_games(last):
        return
    if is_someone_moving(last):
        raise Conflict(_("Someone is still playing. Wait for them, or ask the owner to go on."))
    own_game = deals.game_of(last, player)
    if own_game is None or own_game.is_open:
        raise Forbidden(_("A game is under way. Only the owner, or someone who has finished, can go on."))


def _is_owner_absent(room: Room, last: Deal | None) -> bool:
    if room.traits.waits_for_absent_owner or last is None or not last.closed:
        return False
    return timezone.now() >= last.closes_at + OWNER_ABSENT_AFTER


def is_someone_moving(deal: Deal) -> bool:
    lately = timezone.now() - IDLE_AFTER
    moved = Q(created_at__gt=lately) | Q(accepted__created_at__gt=lately)
    return Roll.objects.filter(moved, game__in=closing.running_games(deal)).exists()
