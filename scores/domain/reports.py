"""What visitors report to the moderators: an entry, a player's name, or a room.

The same report again changes nothing. Each function says whether the report now waits for a moderator, which
it does not once one has dealt with it.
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
    def __init__(self) -> None:
        super().__init__(_("That name has been changed and is not shown any more, so no report was sent."))


@transaction.atomic
def report_entry(entry: Entry, reporter: Player, ground: str, address: str = "") -> bool:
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
    if ground == Ground.NAME and entry.game.masked:
        return False
    is_open = _file(entry.reports.all(), reporter, address, entry=entry, ground=ground)
    derived.requeue(entry)
    return is_open


def names_shown(player: Player) -> list[str]:
    """The names that a visitor can see and report: those on the boards, the best first, and the current."""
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
    """Reports the name that the reporter saw, or with an empty `name` the current one.

    Raises a `Refusal` for one's own name, for one that the player does not show, for a banned reporter, and
    past the hourly limit.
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
    return _file(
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
    """Raises a `Refusal` for a name that the room lacks, for a banned reporter, and past the hourly limit."""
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
    return _file(room.reports.all(), reporter, address, room=room, name=name, ground=ground)


def _refuse_if_banned(reporter: Player) -> None:
    if reporter.banned:
        raise Moderated(_("A banned player cannot send reports."))


def _file(reports: QuerySet[Any], reporter: Player, address: str, **fields: Any) -> bool:
    report, is_new = reports.get_or_create(reporter=reporter, **fields)
    if is_new:
        throttle.spend("report", REPORTS_PER_HOUR, reporter, address)
    return report.approval_id is None


def merge(source: Player, target: Player) -> None:
    """Hands over the source's reports, and those of their name. Of two that are the same, one stays."""
    _hand_over(
        source.sent_entry_reports.all(), target.sent_entry_reports.all(), ["entry", "ground"], reporter=target
    )
    _hand_over(
        source.sent_name_reports.all(), target.sent_name_reports.all(), ["player", "name"], reporter=target
    )
    _hand_over(
        source.sent_room_reports.all(),
        target.sent_room_reports.all(),
        ["room", "ground", "name"],
        reporter=target,
    )
    _hand_over(source.reports.all(), target.reports.all(), ["reporter", "name"], player=target)


def _hand_over(given: QuerySet[Any], held: QuerySet[Any], same: list[str], **new_owner: Player) -> None:
    twin = held.filter(**{field: OuterRef(field) for field in same})
    given.filter(~Exists(twin)).update(**new_owner)


def forget(player: Player) -> None:
    """For a deletion. The player's reports stay, unsigned, and whatever tells their name goes."""
    player.sent_entry_reports.update(reporter=None)
    player.sent_name_reports.update(reporter=None)
    player.sent_room_reports.update(reporter=None)
    player.reports.all().delete()
    player.decisions.exclude(name_hash="").update(name_hash="")


def export(player: Player) -> dict[str, Any]:
    """The keys that a player's download gains. It never says who reported them."""
    return {
        "reports": list(player.sent_entry_reports.values("entry__game__slug", "ground", "raised_at")),
        "player_reports": list(player.sent_name_reports.values("player__tag", "ground", "raised_at")),
        "room_reports": list(player.sent_room_reports.values("room__code", "ground", "raised_at")),
        "reported_names": list(player.reports.values("name", "ground", "raised_at")),
    }
