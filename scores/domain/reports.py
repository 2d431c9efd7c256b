"""What visitors report to the moderators: an entry, a player's current name, or a room.

The same report again changes nothing. Each function says whether the report now waits for a moderator, which
it does not once one has dealt with it.
"""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from games.domain import throttle
from games.domain.players import locks
from games.domain.refusals import Moderated, Refusal
from games.models import Game, Player, Room
from scores.boards import derived
from scores.models import Entry, Reason

REPORTS_PER_HOUR = 10


@transaction.atomic
def report(entry: Entry, reporter: Player, reason: str, address: str = "") -> bool:
    """Raises a `Refusal` for one's own entry, for a banned reporter, and past the hourly limit."""
    if reporter.pk == entry.player_id:
        raise Refusal(_("You cannot report your own entry."))
    _refuse_if_banned(reporter)
    locked = derived.lock_players(
        Player.objects.filter(pk=reporter.pk).values_list("pk", flat=True),
        Game.objects.filter(pk=entry.game_id).values_list("player", flat=True),
    )
    if reporter.pk not in locked:
        raise Player.DoesNotExist
    entry.game.refresh_from_db()  # It may have been deleted while this waited for the lock.
    if reason == Reason.NAME and entry.game.masked:
        return False
    is_open = _file(entry.concerns.all(), reporter, address, entry=entry, ground=reason)
    derived.requeue(entry)
    return is_open


@transaction.atomic
def report_player(player: Player, reporter: Player, address: str = "") -> bool:
    """Raises a `Refusal` for one's own name, for a banned reporter, and past the hourly limit."""
    if reporter.pk == player.pk:
        raise Refusal(_("You cannot report your own name."))
    _refuse_if_banned(reporter)
    player, reporter = locks.lock_both(player.pk, reporter.pk)
    if player.masked:
        return False
    concern = {"player": player, "name": player.nickname, "ground": Reason.NAME}
    return _file(player.concerns.all(), reporter, address, **concern)


@transaction.atomic
def report_room(room: Room, reporter: Player, reason: str, address: str = "") -> bool:
    """Raises a `Refusal` for a name that the room lacks, for a banned reporter, and past the hourly limit."""
    _refuse_if_banned(reporter)
    locks.lock_player(reporter.pk)
    room = Room.objects.select_for_update(no_key=True).get(pk=room.pk)
    is_about_name = reason == Reason.NAME
    if is_about_name and not room.name:
        raise Refusal(_("This room has no name to report."))
    if room.shut or (is_about_name and room.masked):
        return False
    name = room.name if is_about_name else ""
    return _file(room.concerns.all(), reporter, address, room=room, name=name, ground=reason)


def _refuse_if_banned(reporter: Player) -> None:
    if reporter.banned:
        raise Moderated(_("A banned player cannot send reports."))


def _file(concerns: QuerySet[Any], reporter: Player, address: str, **fields: Any) -> bool:
    concern, is_new = concerns.get_or_create(reporter=reporter, **fields)
    if is_new:
        throttle.spend("report", REPORTS_PER_HOUR, reporter, address)
    return concern.approval_id is None


def merge(source: Player, target: Player) -> None:
    """Hands over the source's reports, and those of their name. Of two that are the same, one stays."""
    _hand_over(source.reports.all(), target.reports.all(), ["entry", "ground"], reporter=target)
    _hand_over(source.player_reports.all(), target.player_reports.all(), ["player", "name"], reporter=target)
    _hand_over(
        source.room_reports.all(), target.room_reports.all(), ["room", "ground", "name"], reporter=target
    )
    _hand_over(source.concerns.all(), target.concerns.all(), ["reporter", "name"], player=target)


def _hand_over(given: QuerySet[Any], held: QuerySet[Any], same: list[str], **new_owner: Player) -> None:
    twin = held.filter(**{field: OuterRef(field) for field in same})
    given.filter(~Exists(twin)).update(**new_owner)


def forget(player: Player) -> None:
    """For a deletion. The player's reports stay, unsigned, and whatever tells their name goes."""
    player.reports.update(reporter=None)
    player.player_reports.update(reporter=None)
    player.room_reports.update(reporter=None)
    player.concerns.all().delete()
    player.decisions.exclude(name_hash="").update(name_hash="")


def export(player: Player) -> dict[str, Any]:
    """The keys that a player's download gains. It never says who reported them."""
    return {
        "reports": list(player.reports.values("entry__game__slug", "ground", "raised_at")),
        "player_reports": list(player.player_reports.values("player__tag", "ground", "raised_at")),
        "room_reports": list(player.room_reports.values("room__code", "ground", "raised_at")),
        "reported_names": list(player.concerns.values("name", "ground", "raised_at")),
    }
