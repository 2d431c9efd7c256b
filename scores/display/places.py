"""Where a game stands on the boards, or would stand."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import ngettext

from games.display.names import isolated
from games.display.ordinals import ordinal
from games.models import Game
from scores.boards.board import Board, Cursor
from scores.boards.paging import Page
from scores.domain import entries
from scores.domain.days import counted_day
from scores.models import Entry
from scores.models.periods import Period, day_of


class Place(NamedTuple):
    rank: int
    url: str = ""


class Places(NamedTuple):
    day: Place
    all_time: Place
    is_today: bool


class Result(NamedTuple):
    """What the boards make of a game."""

    entry: Entry | None = None
    places: Places | None = None
    can_enter: bool = False
    earlier_day: date | None = None
    """The day that it counts for, if that is not the day on which it ends."""


def place_on(board: Board, entry: Entry, page: Page | None = None) -> Place:
    """A page that shows the entry knows its rank already."""
    rank = page.rank_of(entry) if page and page.board == board else None
    return Place(rank or board.rank(Cursor.of(entry)), board.url_of_row(entry))


def places_of(entry: Entry, page: Page | None = None) -> Places:
    return Places(
        day=place_on(Board.holding(entry.day, Period.TODAY), entry, page),
        all_time=place_on(Board(), entry, page),
        is_today=entry.day == day_of(),
    )


def boast(entry: Entry, places: Places) -> str:
    """What Share says of an entered game."""
    text = ngettext(
        "%(name)s: %(points)s point in Kostky, %(day)s on the day and %(all_time)s of all time",
        "%(name)s: %(points)s points in Kostky, %(day)s on the day and %(all_time)s of all time",
        entry.points,
    )
    return text % {
        "name": isolated(entry.game.public_nickname),
        "points": entry.points,
        "day": ordinal(places.day.rank),
        "all_time": ordinal(places.all_time.rank),
    }


def result_of(game: Game) -> Result:
    if not game.is_ranked:
        return Result()
    if game.is_open:  # Even with no roll left, a last figure is on offer, so the score is not final.
        return Result(can_enter=entries.can_enter(game), earlier_day=_if_earlier(counted_day(game), game))
    if hasattr(game, "entry"):
        places = places_of(game.entry) if game.entry.listed else None
        return Result(game.entry, places, earlier_day=_if_earlier(game.entry.day, game))
    return _result_if_entered(game) if entries.can_enter(game) else Result()


def _result_if_entered(game: Game) -> Result:
    day = counted_day(game)
    places = Places(
        day=Place(Board.holding(day, Period.TODAY).place_for(game.score)),
        all_time=Place(Board().place_for(game.score)),
        is_today=day == day_of(),
    )
    return Result(places=places, can_enter=True, earlier_day=_if_earlier(day, game))


def _if_earlier(day: date, game: Game) -> date | None:
    return day if day < day_of(game.ended_at) else None
