"""A room on a projector. Every list is cut to what fits, so the screen never scrolls."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from ipaddress import ip_address
from typing import TypeVar
from urllib.parse import urlsplit

from django.utils import timezone

from games.display.rooms.room import ShownRoom, TallyRow
from games.display.rooms.round import Few, few
from games.display.rooms.seasons import SeasonRow
from games.display.rooms.standings import Row
from games.domain.deals import PLAYING, WAITING

LEADERS = 8
NAMES_IN_LOBBY = 39
CROWD_FROM = 19
"""So many names need smaller letters."""
LOBBY_AGAIN_AFTER = timedelta(hours=1)
"""By then it is another lesson, and people need the way in more than the last podium."""

Ranked = TypeVar("Ranked", TallyRow, SeasonRow)


@dataclass
class Screen:
    shown: ShownRoom

    @cached_property
    def scene(self) -> str:
        """Which partial of games/rooms/screen.html fills it."""
        shown = self.shown.round
        if shown.deal is None:
            return "lobby"
        if not shown.standings.is_decided:
            return "playing"
        is_long_ago = shown.is_closed and timezone.now() > shown.deal.closes_at + LOBBY_AGAIN_AFTER
        return "lobby" if is_long_ago and shown.room.traits.is_around_a_screen else "decided"

    @property
    def is_unreachable(self) -> bool:
        """Its address works only on this machine."""
        host = urlsplit(self.shown.link).hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    @cached_property
    def arrivals(self) -> Few[Row]:
        """The latest come first, since it is they who look for their names."""
        return few([Row(person) for person in reversed(self.shown.people) if person.plays], NAMES_IN_LOBBY)

    @property
    def members(self) -> int:
        return len(self.arrivals.shown) + self.arrivals.more

    @property
    def is_crowded(self) -> bool:
        return self.members >= CROWD_FROM

    @cached_property
    def leaders(self) -> list[Row]:
        """A room of friends keeps the marks of all its rows, of which screen.css shows as many as fit."""
        shown = self.shown.round
        return shown.nameable[:LEADERS] if shown.room.traits.is_around_a_screen else shown.rows

    @property
    def leads_to_lesson(self) -> bool:
        return self.scene == "decided" and self.shown.room.traits.is_around_a_screen

    @property
    def has_long_deadline(self) -> bool:
        """Hours or days take more room than minutes."""
        deadline = self.shown.round.deadline
        return deadline is not None and deadline - timezone.now() > timedelta(hours=1)

    @property
    def finished(self) -> int:
        return len(self.shown.round.standings.done)

    @cached_property
    def expected(self) -> int:
        """A class does not wait for its absentees."""
        rows = self.shown.round.rows
        if self.shown.room.traits.is_around_a_screen:
            return sum(row.state != WAITING for row in rows)
        return len(rows)

    @property
    def is_time_to_close(self) -> bool:
        return self.finished > 0 and not any(row.state == PLAYING for row in self.shown.round.rows)

    @cached_property
    def tally(self) -> list[TallyRow]:
        return self._for_the_wall(self.shown.tally, has_played=lambda row: row.tally.rounds > 0)

    @cached_property
    def season_rows(self) -> list[SeasonRow]:
        season = self.shown.leading_season
        return self._for_the_wall(season.rows, has_played=lambda row: bool(row.line.scores)) if season else []

    def _for_the_wall(self, rows: list[Ranked], has_played: Callable[[Ranked], bool]) -> list[Ranked]:
        """A class's wall leaves out the last of those who have played, and its absentees."""
        if not self.shown.room.traits.is_around_a_screen:
            return rows
        rows = [row for row in rows if has_played(row)]
        if rows and rows[-1].rank > 1:
            rows = [row for row in rows if row.rank < rows[-1].rank]
        return rows[:LEADERS]
