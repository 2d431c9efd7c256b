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
from games.domain.rooms import attendance, closing, rights, schedule
from games.models import Deal, Game, Member, Mode, Player, Roll, Room, Season

LONGEST_LIMIT = 60
"""The longest time limit of a round, in minutes."""
MOST_GAMES = 200
"""The most games that one round takes. People who join, begin and leave could otherwise add rows for ever."""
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
        refuse_unless_member_may_go_on(room, last, player)
    if is_repeat:
        return
    if after > schedule.number_of(last):
        raise NoSuchRound
    closing.ask_before_closing(last, confirmed=confirmed)
    throttle.spend("round", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    if last:
        closing.close_round(last)
    open_now(room, after + 1, schedule.running_season(last), minutes)


def open_now(room: Room, number: int, season: Season | None, minutes: int | None) -> None:
    """Opens a round that a member has started, and remembers its time limit for the next one's form."""
    room.minutes = minutes
    room.save(update_fields=["minutes"])
    schedule.open_round(room, number, season, at=timezone.now(), minutes=minutes)


def why_only_owner_starts(room: Room, last: Deal | None) -> str:
    """Returns the reason, or "" if any member can start the next round."""
    season = schedule.running_season(last)
    if season and season.days:
        return _("This season’s rounds begin by themselves. Only the owner can start one sooner.")
    if season and last and not last.decided:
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
    """Returns the member's one game in the open round, and begins it if need be."""
    player = locks.lock_player(player.pk)
    member = rights.act_as_member(room, player)
    deal = schedule.last_round(room)
    if deal is None or not deal.is_open:
        raise Conflict(_("No round is open just now."))
    attendance.note_here(member)
    game = deals.game_of(deal, player)
    if game:
        return game
    _refuse_another_game(deal, member)
    throttle.spend("shared game", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    if not member.plays:
        Member.objects.filter(pk=member.pk).update(plays=True)
    rights.announce_progress(room)
    return new_games.create(player, Mode.ROOM, deal)


def _refuse_another_game(deal: Deal, member: Member) -> None:
    # Results are counted and not ended games, since a result stays when its player deletes the game.
    have_results = list(deal.results.values_list("member", flat=True))
    if member.pk in have_results:
        raise Conflict(_("You already have a result in this round, from your other device."))
    if len(have_results) + closing.running_games(deal).count() >= MOST_GAMES:
        message = _("This round is full: it takes %(count)d games. You can play the next one.")
        raise Conflict(message % {"count": MOST_GAMES})


class NoSuchRound(Conflict):
    def __init__(self) -> None:
        super().__init__(_("This room has had no such round."))


def refuse_unless_member_may_go_on(room: Room, last: Deal | None, player: Player) -> None:
    """Raises a `Refusal` unless a member who is not the owner may end the latest round."""
    reason = why_only_owner_starts(room, last)
    if reason:
        raise Forbidden(reason)
    if last is None or not closing.running_games(last).exists():
        return
    if is_someone_moving(last):
        raise Conflict(_("Someone is still playing. Wait for them, or ask the owner to go on."))
    own_game = deals.game_of(last, player)
    if own_game is None or own_game.is_open:
        raise Forbidden(_("A game is under way. Only the owner, or someone who has finished, can go on."))


def _is_owner_absent(room: Room, last: Deal | None) -> bool:
    if room.traits.depends_on_its_owner or last is None or not last.closed:
        return False
    return timezone.now() >= last.closes_at + OWNER_ABSENT_AFTER


def is_someone_moving(deal: Deal) -> bool:
    lately = timezone.now() - IDLE_AFTER
    moved = Q(created_at__gt=lately) | Q(accepted__created_at__gt=lately)
    return Roll.objects.filter(moved, game__in=closing.running_games(deal)).exists()
