"""Where a game stands on the boards, or would stand."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import ngettext

from games.display.names import isolated
from games.display.ordinals import ordinal
from games.models import Game
from scores.boards.board import Board, Cursor
from scores.boards.paging import Page
from scores.display.honours import honour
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
    counted_day: date

    @property
    def is_today(self) -> bool:
        return self.counted_day == day_of()


class Ranking(NamedTuple):
    """Where a game stands on the boards or would stand, and whether it can be entered."""

    game: Game
    entry: Entry | None = None
    places: Places | None = None
    can_enter: bool = False
    earlier_day: date | None = None
    """The day that it counts for, if that is not the day on which it ends."""

    @property
    def would_open_the_board(self) -> bool:
        """Whether this would be the only game on the board, where first place means nothing."""
        return self.places is not None and self.places.all_time.rank == 1 and not Board().size()

    @property
    def honour(self) -> str:
        if self.places is None:
            return ""
        return honour(
            self.game.score,
            Board.holding(self.places.counted_day, Period.TODAY),
            day_rank=self.places.day.rank,
            all_time_rank=self.places.all_time.rank,
            is_entered=self.entry is not None,
        )

    @property
    def boast(self) -> str:
        return boast(self.entry, self.places) if self.entry and self.places else ""


def place_on(board: Board, entry: Entry, page: Page | None = None) -> Place:
    """Returns an entry's place on a board. If the page shows the entry, its rank costs no query."""
    rank = page.rank_of(entry) if page and page.board == board else None
    return Place(rank or board.rank(Cursor.of(entry)), board.url_of_row(entry))


def places_of(entry: Entry, page: Page | None = None) -> Places:
    return Places(
        day=place_on(Board.holding(entry.day, Period.TODAY), entry, page),
        all_time=place_on(Board(), entry, page),
        counted_day=entry.day,
    )


def boast(entry: Entry, places: Places) -> str:
    """Returns the text that Share sends for an entered game."""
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


def ranking_of(game: Game, mine: bool) -> Ranking:
    """Returns a game's ranking. Only its own player learns where it would stand if it were entered."""
    if not game.is_ranked:
        return Ranking(game)
    if game.is_open:  # Even with no roll left, a last figure is on offer, so the score is not final.
        can_enter = not game.rolls_left and entries.can_enter(game)
        return Ranking(game, can_enter=can_enter, earlier_day=_if_earlier(counted_day(game), game))
    if hasattr(game, "entry"):
        places = places_of(game.entry) if game.entry.listed else None
        return Ranking(game, game.entry, places, earlier_day=_if_earlier(game.entry.day, game))
    return _ranking_if_entered(game) if mine and entries.can_enter(game) else Ranking(game)


def _ranking_if_entered(game: Game) -> Ranking:
    day = counted_day(game)
    places = Places(
        day=Place(Board.holding(day, Period.TODAY).place_for(game.score)),
        all_time=Place(Board().place_for(game.score)),
        counted_day=day,
    )
    return Ranking(game, places=places, can_enter=True, earlier_day=_if_earlier(day, game))


def _if_earlier(day: date, game: Game) -> date | None:
    return day if day < day_of(game.ended_at) else None
