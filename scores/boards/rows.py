"""A row of a board. Fifty make a page, so each is a plain tuple, and not three models."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.translation import gettext as _

from games.display.durations import clock
from games.models import MASK
from scores.models import Entry

COLUMNS = [
    "points",
    "id",
    "player_id",
    "player__tag",
    "game__slug",
    "game__nickname",
    "game__masked",
    "game__created_at",
    "game__ended_at",
]


class Row(NamedTuple):
    points: int
    id: int
    player_id: int
    tag: str
    player_url: str
    game_url: str
    nickname: str
    created_at: str
    day: str
    time: str
    took: str


def rows_of(entries: QuerySet[Entry], count: int) -> list[Row]:
    if not count:
        return []
    return [_row(values) for values in entries.values(*COLUMNS)[:count]]


def _row(values: Mapping[str, Any]) -> Row:
    created_at = values["game__created_at"].astimezone(timezone.get_default_timezone())
    return Row(
        points=values["points"],
        id=values["id"],
        player_id=values["player_id"],
        tag=values["player__tag"],
        player_url=reverse("player", args=[values["player__tag"]]),
        game_url=reverse("game", args=[values["game__slug"]]),
        nickname=MASK if values["game__masked"] else values["game__nickname"],
        created_at=created_at.isoformat(),
        day=dateformat.format(created_at, _("j M Y")),
        time=f"{created_at.hour}:{created_at.minute:02}",
        took=clock(values["game__ended_at"] - values["game__created_at"]),
    )
