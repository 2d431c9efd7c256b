"""A page of a board, as one visitor sees it."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games.models import Player
from scores.boards import paging
from scores.boards.board import Board, Cursor, View
from scores.boards.rows import Row
from scores.display.places import Place, place_on
from scores.models import Entry
from scores.models.periods import Period, day_of


class Tab(NamedTuple):
    label: StrOrPromise
    url: str
    is_current: bool


@dataclass
class Leaderboard:
    """One page of a board, as the address asks for it and as one visitor sees it."""

    period: Period = Period.ALL
    view: View = View.GAMES
    day: date | None = None
    after: Cursor | None = None
    before: Cursor | None = None
    around: str = ""
    visitor: Player | None = None

    @cached_property
    def board(self) -> Board:
        return Board.holding(self.day or day_of(), self.period, self.view)

    @cached_property
    def named_entry(self) -> Entry | None:
        """The entry that `around` names. One that is off the boards exists only for its player."""
        if not self.around:
            return None
        entry = Entry.objects.select_related("game").filter(game__slug=self.around).first()
        if entry and self.visitor and self._is_own(entry):
            entry.game.player = self.visitor  # So that "Play again" need not read the player a second time.
            return entry
        return entry if entry and entry.listed else None

    @cached_property
    def focus(self) -> Entry | None:
        """The row to open at: the named entry, or its player's best on a board that does not have it."""
        entry = self.named_entry
        if entry is None or not entry.listed:
            return None
        return entry if self.board.has(entry) else self.board.best_of(entry.player_id)

    @cached_property
    def page(self) -> paging.Page:
        if self.after:
            return paging.after(self.board, self.after)
        if self.before:
            return paging.before(self.board, self.before)
        if self.focus:
            return paging.around(self.board, Cursor.of(self.focus))
        return paging.first(self.board)

    @property
    def is_live(self) -> bool:
        """Whether the page refreshes itself, which only the top of a running period does."""
        return self.page.first_rank == 1 and not self.board.is_over

    @property
    def winner(self) -> Row | None:
        """The winner of this period if it is over, and otherwise the winner of the one before."""
        if self.board.is_to_come:
            return None
        decided = self.board if self.board.is_over else self.board.earlier
        return decided.winner() if decided else None

    @property
    def own_entry(self) -> Entry | None:
        """The visitor's game that the page was opened for, as it is after entering."""
        entry = self.named_entry
        return entry if entry and entry == self.focus and self._is_own(entry) else None

    @cached_property
    def own_best(self) -> Entry | None:
        if self.visitor is None:
            return None
        entry = self.own_entry
        is_the_best = entry and getattr(entry, self.period.best_column)
        return entry if is_the_best else self.board.best_of(self.visitor.pk)

    @cached_property
    def own_place(self) -> Place | None:
        return place_on(self.board, self.own_best, self.page) if self.own_best else None

    @property
    def period_tabs(self) -> list[Tab]:
        return [
            Tab(self._label_of(period), self._tab_url(period, self.view), period == self.period)
            for period in Period
        ]

    @property
    def view_tabs(self) -> list[Tab]:
        return [Tab(view.label, self._tab_url(self.period, view), view == self.view) for view in View]

    @property
    def _other_day(self) -> date | None:
        """The day whose boards the tabs lead to, unless that is today.

        A link to a week or a month names its first day, which is not a day that the visitor chose.
        """
        day = self.day
        if day == self.board.start and self.period in (Period.WEEK, Period.MONTH):
            if self.board == Board.holding(day_of(), self.period, self.view):
                return None
            if self._followed_game and self.own_best:
                day = self.own_best.day
        return None if day == day_of() else day

    def _label_of(self, period: Period) -> StrOrPromise:
        return _("Day") if period == Period.TODAY and self._other_day else period.label

    def _tab_url(self, period: Period, view: View) -> str:
        query = {"period": period.value, "view": view.value}
        if self._other_day and period != Period.ALL:
            query["date"] = self._other_day.isoformat()
        if self._followed_game:
            return reverse("board", query=query | {"around": self._followed_game}, fragment="you")
        return reverse("board", query=query)

    @cached_property
    def _followed_game(self) -> str | None:
        """The game whose row the other tabs open at, so that a visitor stays at their own row."""
        entry = self.named_entry
        if entry and entry.listed and self._is_own(entry):
            return entry.game.slug
        return next((row.slug for row in self.page.rows if self._is_own(row)), None)

    def _is_own(self, entry: Entry | Row) -> bool:
        return self.visitor is not None and entry.player_id == self.visitor.pk
