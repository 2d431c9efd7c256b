"""A row of a board. Fifty make a page, so each is a plain tuple, and not three models."""

from collections.abc import Callable
from datetime import date, datetime
from functools import cache, partial
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.translation import gettext as _

from games.models import MASK
from games.templatetags.dice import clock
from scores.models import Entry

COLUMNS = (
    *("points", "id", "player_id", "player__tag"),
    *("game__slug", "game__nickname", "game__masked", "game__created_at", "game__ended_at"),
)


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
    day_name = cache(partial(dateformat.format, format_string=_("j M Y")))  # Many rows share a day.
    return [_row(day_name, *values) for values in entries.values_list(*COLUMNS)[:count]] if count else []


def _row(
    day_name: Callable[[date], str],
    points: int,
    entry_id: int,
    player_id: int,
    tag: str,
    slug: str,
    nickname: str,
    masked: bool,
    created_at: datetime,
    ended_at: datetime,
) -> Row:
    local = created_at.astimezone(timezone.get_default_timezone())
    return Row(
        points,
        entry_id,
        player_id,
        tag,
        reverse("player", args=[tag]),
        reverse("game", args=[slug]),
        nickname=MASK if masked else nickname,
        created_at=local.isoformat(),
        day=day_name(local.date()),
        time=f"{local.hour}:{local.minute:02}",
        took=clock(ended_at - created_at),
    )
