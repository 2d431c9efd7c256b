"""What the site itself finds suspect in a game. A flag asks a moderator to look; it proves nothing."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef

from games.domain import nicknames, steps
from games.models import Game, Player, Roll, Room
from scores.models import Concern, PlayerConcern, Reason, RoomConcern

QUICKEST_PACE = timedelta(milliseconds=200)
"""About a person's bare reaction time, with nothing left for reading six dice, choosing or the network."""


def flags_for(game: Game) -> Iterator[Concern]:
    holds = settings.KOSTKY_HOLD_FLAGGED
    pace = pace_of(game.history())
    if pace < QUICKEST_PACE:
        yield Concern(ground=Reason.SPEED, pace=pace, holds=holds)
    if not game.masked and nicknames.objection_to(game.nickname):  # It was allowed when the game began.
        yield Concern(ground=Reason.NAME, holds=holds)
    elif not game.masked and nicknames.is_doubtful(game.nickname) and not _is_name_approved(game):
        yield Concern(ground=Reason.DOUBTFUL)  # Most are innocent, so the entry is never held.
    if game.restored:
        # Its player may have read the dice in advance, and nothing in the game itself would show that.
        yield Concern(ground=Reason.RESTORED, holds=True)


def _is_name_approved(game: Game) -> bool:
    """A moderator has let this player keep this doubtful name, and need not see it with each new entry."""
    approved = {"ground": Reason.DOUBTFUL, "approval__isnull": False}
    as_current = PlayerConcern.objects.filter(player=game.player_id, name=game.nickname, **approved)
    on_entry = Concern.objects.filter(
        entry__player=game.player_id, entry__game__nickname=game.nickname, **approved
    )
    return as_current.exists() or on_entry.exists()


def flag_names(names: Iterable[str], ground: Reason = Reason.NAME) -> None:
    """Queues the players and rooms that now go by these names, which a new word has caught."""
    for batch in steps.batches(names):
        with transaction.atomic():
            _flag_players(batch, ground)
            _flag_rooms(batch, ground)


def _flag_players(names: list[str], ground: Reason) -> None:
    flagged = PlayerConcern.objects.filter(player=OuterRef("pk"), name=OuterRef("nickname"), ground=ground)
    caught = Player.objects.filter(~Exists(flagged.filter(reporter=None)), nickname__in=names, masked=False)
    locked = caught.select_for_update(no_key=True).order_by("pk").values_list("pk", "nickname")
    concerns = (PlayerConcern(player_id=pk, name=name, ground=ground) for pk, name in locked)
    PlayerConcern.objects.bulk_create(concerns, batch_size=steps.BATCH_SIZE)


def _flag_rooms(names: list[str], ground: Reason) -> None:
    flagged = RoomConcern.objects.filter(room=OuterRef("pk"), name=OuterRef("name"), ground=ground)
    caught = Room.objects.filter(~Exists(flagged.filter(reporter=None)), name__in=names, masked=False)
    locked = caught.select_for_update(no_key=True).order_by("pk").values_list("pk", "name")
    concerns = (RoomConcern(room_id=pk, name=name, ground=ground) for pk, name in locked)
    RoomConcern.objects.bulk_create(concerns, batch_size=steps.BATCH_SIZE)


def pace_of(rolls: list[Roll]) -> timedelta:
    """The median time between two moves. Unlike the mean, one long pause does not change it."""
    gaps = sorted(abs(later - earlier) for earlier, later in pairwise(_move_times(rolls)))
    return gaps[len(gaps) // 2] if gaps else timedelta()


def _move_times(rolls: list[Roll]) -> Iterator[datetime]:
    for roll in rolls:
        yield roll.created_at
        if hasattr(roll, "accepted"):
            yield roll.accepted.created_at
