"""A room's rounds: starting the next, playing in the open one, and closing it."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.domain import deals, throttle
from games.domain.players import locks
from games.domain.refusals import Conflict, Forbidden, Unconfirmed
from games.domain.rooms import membership
from games.domain.table import moves
from games.models import Deal, DiceKind, Game, Mode, Player, Roll, Room, Status

LONGEST_ROUND = timedelta(days=7)
IDLE_AFTER = timedelta(minutes=10)
"""A game that has not moved for so long no longer keeps members from starting the next round."""


def last_round(room: Room) -> Deal | None:
    """The latest round. If it is past its deadline, it is closed first."""
    deal = room.rounds.order_by("-number").first()
    if deal:
        deals.close_if_overdue(deal)
    return deal


@transaction.atomic
def start_next(room: Room, player: Player, after: int, *, confirmed: bool = False, address: str = "") -> None:
    """Closes round number `after`, and opens the next. If that has happened already, it does nothing."""
    member = membership.act_as_member(room, player)
    is_owner = membership.is_owner(member)
    if room.owner_starts and not is_owner:
        raise Forbidden(_("In this room only the owner starts a round."))
    last = last_round(room)
    last_number = (last.number or 0) if last else 0
    if after < last_number:
        return
    if after > last_number:
        raise Conflict(_("This room has had no such round."))
    if last and last.is_open:
        if not is_owner and _someone_is_moving(room, last):
            raise Conflict(_("Someone is still playing. Wait for them, or ask the owner to go on."))
        _refuse_unless_confirmed(room, last, confirmed)
    throttle.spend("round", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    if last:
        deals.close(last)
    secret = moves.new_secret() if room.dice == DiceKind.SAME else None
    room.rounds.create(number=last_number + 1, secret=secret, closes_at=timezone.now() + LONGEST_ROUND)


@transaction.atomic
def close(room: Room, owner: Player, number: int, *, confirmed: bool = False) -> None:
    """Closes that round. If it is closed already, it does nothing."""
    membership.act_as_owner(room, owner)
    deal = room.rounds.filter(number=number).first()
    if deal is None:
        raise Conflict(_("This room has had no such round."))
    if deal.is_open:
        _refuse_unless_confirmed(room, deal, confirmed)
    deals.close(deal)


@transaction.atomic
def play(room: Room, player: Player, *, address: str = "") -> Game:
    """The member's one game in the open round, begun now if need be."""
    player = locks.lock_player(player.pk)
    member = membership.act_as_member(room, player)
    deal = last_round(room)
    if deal is None or not deal.is_open:
        raise Conflict(_("No round is open just now."))
    game = deals.game_of(deal, player)
    if game:
        return game
    throttle.spend("shared game", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    if not member.plays:
        room.members.filter(pk=member.pk).update(plays=True)
    return moves.create_game(player, Mode.ROOM, deal)


def _someone_is_moving(room: Room, deal: Deal) -> bool:
    running = deal.games.filter(
        status=Status.PLAYING, player__in=membership.members_of(room).values("player")
    )
    lately = timezone.now() - IDLE_AFTER
    moved = Q(created_at__gt=lately) | Q(accepted__created_at__gt=lately)
    return Roll.objects.filter(moved, game__in=running).exists()


def _refuse_unless_confirmed(room: Room, deal: Deal, confirmed: bool) -> None:
    costs = [] if confirmed else _costs_of_closing(room, deal)
    if costs:
        raise Unconfirmed(" ".join(costs))


def _costs_of_closing(room: Room, deal: Deal) -> list[str]:
    """Each as a sentence."""
    statuses = dict(deal.games.filter(counts=True).values_list("player", "status"))
    members = list(membership.members_of(room))
    played = [statuses[member.player_id] for member in members if member.player_id in statuses]
    expected = members if members[0].plays else members[1:]
    waiting = sum(member.player_id not in statuses for member in expected)
    running = played.count(Status.PLAYING)

    costs = []
    if running:
        cost = ngettext(
            "%(count)d game is still under way, and would end where it stands.",
            "%(count)d games are still under way, and would end where they stand.",
            running,
        )
        costs.append(cost % {"count": running})
    if waiting:
        cost = ngettext(
            "%(count)d member has not begun, and would miss this round.",
            "%(count)d members have not begun, and would miss this round.",
            waiting,
        )
        costs.append(cost % {"count": waiting})
    if len(played) == 1:
        costs.append(_("Only one person has played, so nobody would win this round."))
    return costs
