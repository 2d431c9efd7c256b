"""Raises flags, which are the reports that the site makes by itself.

A flag asks a moderator to look at a game or a name. It proves nothing.
"""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef

from games.domain import nicknames, steps
from games.domain.names.folding import name_hash
from games.models import Game, Member, Player, Roll, Room
from scores.boards import derived
from scores.models import EntryReport, Ground, NameReport, RoomReport

NAMES_AT_ONCE = 2000  # Games have no index by name, so the query for each batch reads all of them.
QUICKEST_PACE = timedelta(milliseconds=200)
"""A game with quicker moves is flagged.

This is about a person's reaction time, with nothing left for reading six dice or for the network.
"""


def flags_for(game: Game) -> Iterator[EntryReport]:
    """Yields an unsaved flag for each thing that is suspect about a game that is being entered."""
    holds = settings.KOSTKY_HOLD_FLAGGED
    pace = pace_of(game.history())
    if pace < QUICKEST_PACE:
        yield EntryReport(ground=Ground.SPEED, pace=pace, holds=holds)
    # The name was still allowed when the game began.
    if not game.masked and nicknames.objection_to(game.nickname):
        yield EntryReport(ground=Ground.NAME, holds=holds)
    elif not game.masked and nicknames.is_doubtful(game.nickname) and not _is_name_approved(game):
        # Most doubtful names are innocent, so the entry is not held.
        yield EntryReport(ground=Ground.DOUBTFUL)
    if game.restored:
        # Its player may have read the dice in advance, and nothing in the game itself would show that.
        yield EntryReport(ground=Ground.RESTORED, holds=True)


def _is_name_approved(game: Game) -> bool:
    """Whether a moderator has already approved this doubtful name for this player."""
    approved = {"ground": Ground.DOUBTFUL, "approval__isnull": False}
    as_current = NameReport.objects.filter(player=game.player_id, name=game.nickname, **approved)
    on_entry = EntryReport.objects.filter(
        entry__player=game.player_id, entry__game__nickname=game.nickname, **approved
    )
    return as_current.exists() or on_entry.exists()


def flag_names(names: Collection[str]) -> None:
    """Queues the players and rooms that show these names, which a newly blocked word refuses."""
    flag_players(names, Ground.NAME)
    for batch in steps.batches(names, NAMES_AT_ONCE):
        _flag_rooms(batch)


def flag_players(names: Iterable[str], ground: Ground) -> None:
    """Queues, on that ground, the players who have one of these names now or on any game of theirs."""
    for batch in steps.batches(names, NAMES_AT_ONCE):
        as_current = Player.objects.filter(nickname__in=batch, masked=False).values_list("pk", "nickname")
        on_games = Game.objects.filter(nickname__in=batch, masked=False).values_list("player", "nickname")
        in_classes = Member.objects.filter(name__in=batch, masked=False).values_list("player", "name")
        for bearers in steps.batches(sorted(as_current.union(on_games, in_classes))):
            _flag_bearers(bearers, ground)


@transaction.atomic
def _flag_bearers(bearers: list[tuple[int, str]], ground: Ground) -> None:
    """Stores a flag for each pair of a player's id and a name, unless that pair has one already."""
    players = Player.objects.filter(pk__in=[pk for pk, _name in bearers])
    locked = derived.lock_players(players.values_list("pk", flat=True))
    flags = NameReport.objects.filter(player__in=locked, ground=ground, reporter=None)
    flagged = set(flags.values_list("player", "name"))
    NameReport.objects.bulk_create(
        NameReport(player_id=pk, name=name, name_hash=name_hash(name), ground=ground)
        for pk, name in bearers
        if pk in locked and (pk, name) not in flagged
    )


@transaction.atomic
def _flag_rooms(names: list[str]) -> None:
    """Stores a flag for each unmasked room that has one of these names, unless it has such a flag already."""
    flags = RoomReport.objects.filter(
        room=OuterRef("pk"), name=OuterRef("name"), ground=Ground.NAME, reporter=None
    )
    caught = Room.objects.filter(~Exists(flags), name__in=names, masked=False)
    locked = caught.select_for_update(no_key=True).order_by("pk").values_list("pk", "name")
    RoomReport.objects.bulk_create(
        RoomReport(room_id=pk, name=name, ground=Ground.NAME) for pk, name in locked
    )


def pace_of(rolls: list[Roll]) -> timedelta:
    """Returns the median time between two moves. Unlike the mean, it is not changed by one long pause."""
    gaps = sorted(abs(later - earlier) for earlier, later in pairwise(_move_times(rolls)))
    return gaps[len(gaps) // 2] if gaps else timedelta()


def _move_times(rolls: list[Roll]) -> Iterator[datetime]:
    for roll in rolls:
        yield roll.created_at
        if hasattr(roll, "accepted"):
            yield roll.accepted.created_at
