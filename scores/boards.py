"""One leaderboard: which entries it has, and the rank of any of them at any depth."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.db import connection, models
from django.db.models import BigIntegerField, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from scores.models import BOARD_ORDER, Entry
from scores.periods import ALL_TIME, Period, day_of
from scores.rows import Row, rows_of


class View(models.TextChoices):
    GAMES = "games", _("Every game")
    PLAYERS = "players", _("Each player’s best")


class Spot(NamedTuple):
    """A place in the order of a board. It stays meaningful when its entry is gone."""

    points: int
    id: int

    def __str__(self) -> str:
        return f"{self.points}.{self.id}"

    @classmethod
    def of(cls, entry: Entry | Row) -> "Spot":
        return cls(entry.points, entry.id)


@dataclass(frozen=True)
class Board:
    period: Period = Period.ALL
    view: View = View.GAMES
    start: date = ALL_TIME

    @classmethod
    def holding(cls, day: date, period: Period, view: View = View.GAMES) -> "Board":
        return cls(period, view, period.start(day))

    @property
    def key(self) -> str:
        return f"{self.view}:{self.period}:{self.start}"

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

    def url(self, **position: object) -> str:
        """Its address for good: a day's board is still this day's tomorrow."""
        day = {} if self.period == Period.ALL else {"date": self.start}
        return (
            f"{reverse('board')}?{urlencode({'period': self.period, 'view': self.view, **day, **position})}"
        )

    def entries(self) -> QuerySet[Entry]:
        """Filters on exactly what one of the entries' partial indexes covers."""
        within = {self.period.column: self.start} if self.period.column else {}
        return Entry.objects.filter(**{self._flag: True}, **within)

    def top(self, count: int) -> list[Row]:
        return rows_of(self.entries().order_by(*BOARD_ORDER), count)

    def winner(self) -> Row | None:
        return next(iter(self.top(1)), None)

    # Each of these two asks for the rest of the tie and then for the other scores.
    # Joined by OR, the two conditions would make the database scan the whole index.

    def below(self, spot: Spot, count: int) -> list[Row]:
        downwards = self.entries().order_by(*BOARD_ORDER)
        tied = rows_of(downwards.filter(points=spot.points, id__lt=spot.id), count)
        return tied + rows_of(downwards.filter(points__lt=spot.points), count - len(tied))

    def above(self, spot: Spot, count: int) -> list[Row]:
        upwards = self.entries().order_by(*BOARD_ORDER).reverse()
        tied = rows_of(upwards.filter(points=spot.points, id__gt=spot.id), count)
        return (tied + rows_of(upwards.filter(points__gt=spot.points), count - len(tied)))[::-1]

    def size(self) -> int:
        return self.place_for(-1) - 1

    def place_for(self, points: int) -> int:
        """The place that a new entry would take: it stands above all that it equals."""
        return self.rank(Spot(points, BigIntegerField.MAX_BIGINT))

    def rank(self, spot: Spot) -> int:
        """A page asks for up to three ranks, and the ORM would triple the time of each."""
        within = f"AND {self.period.column} = %(start)s" if self.period.column else ""
        sql = f"""
            SELECT 1 + COUNT(*) + (
                SELECT COALESCE(SUM(count), 0) FROM scores_tally WHERE board = %(key)s AND points > %(points)s
            ) FROM scores_entry WHERE {self._flag} {within} AND points = %(points)s AND id > %(id)s
        """
        with connection.cursor() as cursor:
            cursor.execute(sql, {"key": self.key, "start": str(self.start), **spot._asdict()})
            return int(cursor.fetchone()[0])

    @property
    def _flag(self) -> str:
        return "listed" if self.view == View.GAMES else self.period.best_column
