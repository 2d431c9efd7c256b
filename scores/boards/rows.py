"""The rows of a board. Each is a plain tuple, because three models for each of fifty rows would be slow."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from games.domain.names.namesakes import likeness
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
    slug: str
    nickname: str
    likeness: str
    """A form of the nickname that is the same for names that look alike."""
    created_at: datetime
    """When the game was started, in Prague's time."""
    duration: timedelta

    @property
    def game_url(self) -> str:
        return reverse("game", args=[self.slug])


def rows_of(entries: QuerySet[Entry], count: int) -> list[Row]:
    """Returns the first `count` of these entries as rows."""
    if not count:
        return []
    return [_row(values) for values in entries.values(*COLUMNS)[:count]]


def _row(values: Mapping[str, Any]) -> Row:
    nickname = MASK if values["game__masked"] else values["game__nickname"]
    return Row(
        points=values["points"],
        id=values["id"],
        player_id=values["player_id"],
        tag=values["player__tag"],
        slug=values["game__slug"],
        nickname=nickname,
        likeness=likeness(nickname),
        created_at=values["game__created_at"].astimezone(timezone.get_default_timezone()),
        duration=values["game__ended_at"] - values["game__created_at"],
    )
