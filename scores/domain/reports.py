"""Stores visitors' reports of an entry, a player's name or a room.

Sending the same report again changes nothing. Each `report_` function returns whether the report now waits
for a moderator. It does not if a moderator has already dealt with it.
"""

from typing import Any

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils.translation import gettext as _

from games.domain import throttle
from games.domain.names.folding import name_hash
from games.domain.players import locks
from games.domain.refusals import Conflict, Moderated, Refusal
from games.models import Game, Player, Room
from scores.boards import derived
from scores.models import Entry, Ground

REPORTS_PER_HOUR = 10
MOST_NAMES_OFFERED = 20


class NameGone(Conflict):
    """The reported name is not shown anywhere any more."""

    def __init__(self) -> None:
        super().__init__(_("That name has been changed and is not shown any more, so no report was sent."))


@transaction.atomic
def report_entry(entry: Entry, reporter: Player, ground: str, address: str = "") -> bool:
    """Reports an entry for its name or for cheating.

    Raises a `Refusal` if the entry is the reporter's own, if they are banned, or if they are over the hourly
    limit.
    """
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
    if ground == Ground.NAME and entry.game.masked:
        return False
    is_open = _store_report(entry.reports.all(), reporter, address, entry=entry, ground=ground)
    derived.requeue(entry)
    return is_open


def names_shown(player: Player) -> list[str]:
    """Returns the player's names that a visitor can report: those on the boards, and the current one."""
    listed = _entries_with_a_name(player).values_list("game__nickname")
    on_boards = listed.annotate(best=Max("points")).order_by("-best", "game__nickname")[:MOST_NAMES_OFFERED]
    names = [name for name, _best in on_boards]
    if player.reusable_nickname and player.nickname not in names:
        names.append(player.nickname)
    return names


def is_shown(player: Player, name: str) -> bool:
    """Whether a visitor can see this name of the player's, as their current one or on the boards."""
    is_current = bool(name) and name == player.reusable_nickname
    return is_current or _entries_with_a_name(player).filter(game__nickname=name).exists()


def _entries_with_a_name(player: Player) -> QuerySet[Entry]:
    return player.entries.filter(listed=True, game__masked=False)


@transaction.atomic
def report_name(player: Player, name: str, reporter: Player, address: str = "") -> bool:
    """Reports the name that the reporter saw, or the player's current name if `name` is empty.

    Raises a `Refusal` if the name is the reporter's own or is not shown, if the reporter is banned, or if
    they are over the hourly limit.
    """
    if reporter.pk == player.pk:
        raise Refusal(_("You cannot report your own name."))
    _refuse_if_banned(reporter)
    player, reporter = locks.lock_both(player.pk, reporter.pk)
    name = name or player.nickname
    hashed = name_hash(name)
    if player.refused_names.filter(name_hash=hashed).exists():
        return False
    if not is_shown(player, name):
        raise NameGone
    return _store_report(
        player.reports.all(),
        reporter,
        address,
        player=player,
        name=name,
        name_hash=hashed,
        ground=Ground.NAME,
    )


@transaction.atomic
def report_room(room: Room, reporter: Player, ground: str, seen_name: str = "", address: str = "") -> bool:
    """Reports a room for its name or for its members.

    Raises a `Refusal` if the room does not have the name that was seen, if the reporter is banned, or if they
    are over the hourly limit.
    """
    _refuse_if_banned(reporter)
    locks.lock_player(reporter.pk)
    room = Room.objects.select_for_update(no_key=True).get(pk=room.pk)
    is_about_name = ground == Ground.NAME
    if is_about_name and seen_name and seen_name != room.name:
        raise NameGone
    if is_about_name and not room.name:
        raise Refusal(_("This room has no name to report."))
    if room.shut or (is_about_name and room.masked):
        return False
    name = room.name if is_about_name else ""
    return _store_report(room.reports.all(), reporter, address, room=room, name=name, ground=ground)


def _refuse_if_banned(reporter: Player) -> None:
    if reporter.banned:
        raise Moderated(_("A banned player cannot send reports."))


def _store_report(reports: QuerySet[Any], reporter: Player, address: str, **fields: Any) -> bool:
    """Stores the report unless it exists, and returns whether it is still open."""
    report, is_new = reports.get_or_create(reporter=reporter, **fields)
    if is_new:
        throttle.spend("report", REPORTS_PER_HOUR, reporter, address)
    return report.approval_id is None


def merge(source: Player, target: Player) -> None:
    """Gives the target the reports that the source has sent, and the reports of the source's names."""
    _move_reports(
        source.sent_entry_reports.all(), target.sent_entry_reports.all(), ["entry", "ground"], reporter=target
    )
    _move_reports(
        source.sent_name_reports.all(), target.sent_name_reports.all(), ["player", "name"], reporter=target
    )
    _move_reports(
        source.sent_room_reports.all(),
        target.sent_room_reports.all(),
        ["room", "ground", "name"],
        reporter=target,
    )
    _move_reports(source.reports.all(), target.reports.all(), ["reporter", "name"], player=target)


def _move_reports(given: QuerySet[Any], held: QuerySet[Any], same: list[str], **new_owner: Player) -> None:
    """Moves the given reports to a new owner, except those that equal a held one in the fields `same`."""
    twin = held.filter(**{field: OuterRef(field) for field in same})
    given.filter(~Exists(twin)).update(**new_owner)


def forget(player: Player) -> None:
    """Removes a player from the reports when they delete their data.

    The reports that they sent stay, with no sender. The reports of their names are deleted, and so are the
    hashes of their names in the log.
    """
    player.sent_entry_reports.update(reporter=None)
    player.sent_name_reports.update(reporter=None)
    player.sent_room_reports.update(reporter=None)
    player.reports.all().delete()
    player.decisions.exclude(name_hash="").update(name_hash="")


def export(player: Player) -> dict[str, Any]:
    """Returns the reports for a player's download. They never say who reported the player."""
    return {
        "reports": list(player.sent_entry_reports.values("entry__game__slug", "ground", "raised_at")),
        "player_reports": list(player.sent_name_reports.values("player__tag", "ground", "raised_at")),
        "room_reports": list(player.sent_room_reports.values("room__code", "ground", "raised_at")),
        "reported_names": list(player.reports.values("name", "ground", "raised_at")),
    }
