"""A board's rows as its table shows them. Fifty make a page, so what they share is worked out once."""

from collections.abc import Callable
from functools import cache, partial
from typing import TypedDict

from django.urls import reverse
from django.utils import dateformat
from django.utils.translation import gettext as _

from games.display.durations import clock
from games.models import Player
from scores.boards.paging import Page
from scores.models import Entry


class BoardLine(TypedDict):
    """One row of a board. It is a dict, because a template reads a key faster than an attribute."""

    rank: int
    points: int
    nickname: str
    tag: str
    """Empty unless it is needed to tell namesakes apart."""
    is_own: bool
    is_focus: bool
    player_url: str
    game_url: str
    played: str
    played_iso: str
    duration: str


def board_lines(page: Page, visitor: Player | None, focus: Entry | None) -> list[BoardLine]:
    own_id = visitor.pk if visitor else None
    focus_id = focus.pk if focus else None
    player_url = _addresses_of("player")
    game_url = _addresses_of("game")
    day_name = cache(partial(dateformat.format, format_string=_("j M Y")))  # Many rows share a day.
    return [
        BoardLine(
            rank=rank,
            points=row.points,
            nickname=row.nickname,
            tag=row.tag if row.likeness in page.shared_names else "",
            is_own=row.player_id == own_id,
            is_focus=row.id == focus_id,
            player_url=player_url(row.tag),
            game_url=game_url(row.slug),
            played=f"{day_name(row.created_at.date())} {row.created_at.hour}:{row.created_at.minute:02}",
            played_iso=row.created_at.isoformat(),
            duration=clock(row.duration),
        )
        for rank, row in page.ranked
    ]


def _addresses_of(route: str) -> Callable[[str], str]:
    """Reverses a route once for many slugs. Reversing it for each took an eighth of a page's work."""
    before, _slug, after = reverse(route, args=["SLUG"]).rpartition("SLUG")
    return lambda slug: f"{before}{slug}{after}"
