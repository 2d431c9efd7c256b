"""One leaderboard, which finds its entries and the rank of any of them equally fast at any depth."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

from django.db import models
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scores.boards.rows import Row, rows_of
from scores.models import BOARD_ORDER, Entry, ScoreCount
from scores.models.periods import ALL_TIME, Period, day_of


class View(models.TextChoices):
    GAMES = "games", _("Every game")
    PLAYERS = "players", _("Each player’s best")


class Cursor(NamedTuple):
    """A position in a board's order. It can still be used after its entry has been removed."""

    points: int
    id: int

    def __str__(self) -> str:
        return f"{self.points}.{self.id}"

    @classmethod
    def of(cls, entry: Entry | Row) -> "Cursor":
        return cls(entry.points, entry.id)


@dataclass(frozen=True)
class Board:
    """The leaderboard of one period, with every game or with each player's best. `start` is its first day."""

    period: Period = Period.ALL
    view: View = View.GAMES
    start: date = ALL_TIME

    @classmethod
    def holding(cls, day: date, period: Period, view: View = View.GAMES) -> "Board":
        """Returns the board of that period which contains the day."""
        return cls(period, view, period.start(day))

    @property
    def key(self) -> str:
        """The text that identifies this board in `ScoreCount`."""
        return f"{self.view}:{self.period}:{self.start}"

    @property
    def title(self) -> str:
        """The board's period in words, such as "March 2026"."""
        match self.period:
            case Period.TODAY:
                return date_format(self.start, gettext("l j F Y"))
            case Period.WEEK:
                first = date_format(self.start, gettext("j M"))
                last = date_format(self.last_day, gettext("j M Y"))
                return f"{first} – {last}"
            case Period.MONTH:
                return date_format(self.start, "F Y")
            case Period.ALL:
                return gettext("All time")

    @property
    def is_over(self) -> bool:
        return self.start < self.period.start(day_of())

    @property
    def is_to_come(self) -> bool:
        return self.start > day_of()

    @property
    def last_day(self) -> date:
        return self.period.next_start(self.start) - timedelta(days=1)

    @property
    def earlier(self) -> "Board | None":
        if self.period == Period.ALL:
            return None
        return replace(self, start=self.period.start(self.start - timedelta(days=1)))

    @property
    def later(self) -> "Board | None":
        return replace(self, start=self.period.next_start(self.start)) if self.is_over else None

    def query(self, **position: object) -> dict[str, str]:
        """Returns the parameters of the board's address.

        They include its date, so that a link to today's board still leads to the same board tomorrow.
        """
        query = {"period": self.period.value, "view": self.view.value}
        if self.period != Period.ALL:
            query["date"] = self.start.isoformat()
        return query | {name: str(value) for name, value in position.items()}

    def url(self, **position: object) -> str:
        return reverse("board", query=self.query(**position))

    def url_of_row(self, entry: Entry) -> str:
        return reverse("board", query=self.query(around=entry.game.slug), fragment="you")

    def has(self, entry: Entry) -> bool:
        """Whether the entry has a row on this board."""
        is_in_view = entry.listed if self.view == View.GAMES else getattr(entry, self.period.best_column)
        return is_in_view and self.period.start(entry.day) == self.start

    def best_of(self, player_id: int) -> Entry | None:
        """Returns the player's highest entry on this board, which is the same one in both views."""
        bests = replace(self, view=View.PLAYERS).entries()
        # Unlike first(), this sorts nothing, so the database keeps to the index of the players' bests.
        return next(iter(bests.filter(player=player_id).select_related("game")), None)

    def entries(self) -> QuerySet[Entry]:
        """Returns the board's entries. The filter matches one of the partial indexes exactly, to use it."""
        within = {self.period.column: self.start} if self.period.column else {}
        flag = "listed" if self.view == View.GAMES else self.period.best_column
        return Entry.objects.filter(**{flag: True}, **within)

    def top(self, count: int) -> list[Row]:
        return rows_of(self.entries().order_by(*BOARD_ORDER), count)

    def winner(self) -> Row | None:
        return next(iter(self.top(1)), None)

    # Each of the next two methods makes one query for the rest of the tie, and another for the other scores.
    # If the two conditions were joined by OR, the database would scan the whole index.

    def below(self, cursor: Cursor, count: int) -> list[Row]:
        """Returns up to `count` rows that come straight after the cursor."""
        downwards = self.entries().order_by(*BOARD_ORDER)
        tied = rows_of(downwards.filter(points=cursor.points, id__lt=cursor.id), count)
        return tied + rows_of(downwards.filter(points__lt=cursor.points), count - len(tied))

    def above(self, cursor: Cursor, count: int) -> list[Row]:
        """Returns up to `count` rows that come straight before the cursor, in the board's order."""
        upwards = self.entries().order_by(*BOARD_ORDER).reverse()
        tied = rows_of(upwards.filter(points=cursor.points, id__gt=cursor.id), count)
        return (tied + rows_of(upwards.filter(points__gt=cursor.points), count - len(tied)))[::-1]

    def size(self) -> int:
        return self._rows_with_more_than(-1)

    def place_for(self, points: int) -> int:
        """Returns the place that a new entry with these points would take.

        It stands above any equal score.
        """
        return 1 + self._rows_with_more_than(points)

    def rank(self, cursor: Cursor) -> int:
        """Returns the cursor's rank, counting the rows with more points and those above it in its tie."""
        tied_above = self.entries().filter(points=cursor.points, id__gt=cursor.id)
        return self.place_for(cursor.points) + tied_above.count()

    def _rows_with_more_than(self, points: int) -> int:
        counts = ScoreCount.objects.filter(board=self.key, points__gt=points)
        # A board has a few hundred scores at most. Adding them up here is quicker than building an aggregate.
        return sum(counts.values_list("count", flat=True))
