"""A room on a projector. Everyone can see it, so it shows the same results whoever has opened it."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.utils import timezone

from games.display.rooms import publicity
from games.display.rooms.register import ShownClaim, claims_of
from games.display.rooms.round import ShortList, shortened
from games.display.rooms.seasons import SeasonRow
from games.display.rooms.standings import Row
from games.display.rooms.tally import TallyRow
from games.display.rooms.visit import Visit
from games.domain.deals import PLAYING
from games.domain.rooms import attendance
from games.models import Room

NAMES_IN_LOBBY = 39
LOBBY_AGAIN_AFTER = timedelta(hours=1)
"""By then it is another lesson, and people need the way in more than the last podium."""


@dataclass
class Wall:
    visit: Visit

    @cached_property
    def scene(self) -> str:
        """Which partial of games/rooms/screen.html fills the wall."""
        deal = self.visit.latest
        if deal is None:
            return "lobby"
        if not deal.decided:
            return "playing"
        is_long_ago = deal.closed and timezone.now() > deal.closes_at + LOBBY_AGAIN_AFTER
        return "lobby" if is_long_ago and self._is_a_class else "decided"

    @property
    def _is_a_class(self) -> bool:
        return self.visit.room.traits.has_projector

    @property
    def pupils_here(self) -> int | None:
        """The number of pupils who are here, or None in a room of friends."""
        pupils = [person for person in self.visit.people if not person.is_owner]
        return sum(person.is_here for person in pupils) if self._is_a_class else None

    @cached_property
    def arrivals(self) -> ShortList[Row]:
        """The names in the lobby. The latest come first, since it is they who look for their names."""
        playing = [person for person in reversed(self.visit.people) if person.plays]
        listed = [Row(person) for person in playing if person.is_here or not self._is_a_class]
        return shortened(listed, NAMES_IN_LOBBY)

    @property
    def arrived(self) -> int:
        return len(self.arrivals.shown) + self.arrivals.more

    @property
    def links_names_in(self) -> Room | None:
        """The room, if the wall's names link to the pages that rename or remove a pupil.

        Only the owner of a class gets those links. For anyone else this is None.
        """
        return self.visit.room if self.visit.holds_owner and self._is_a_class else None

    @cached_property
    def clear_claims(self) -> list[ShownClaim]:
        return [claim for claim in claims_of(self.visit) if claim.is_clear]

    @cached_property
    def leaders(self) -> list[Row]:
        return publicity.for_the_wall(self.visit.round.standings, self.visit.round.standings.rows)

    @cached_property
    def tally(self) -> list[TallyRow]:
        return publicity.for_the_wall(self.visit.round.standings, self.visit.whole_tally)

    @cached_property
    def season_rows(self) -> list[SeasonRow]:
        season = self.visit.leading_season
        rows = publicity.for_the_wall(self.visit.round.standings, season.all_rows) if season else []
        return [row._replace(shows_scores=False) for row in rows]

    @property
    def leads_to_lesson(self) -> bool:
        return self.scene == "decided" and self._is_a_class

    @property
    def leads_to_a_round(self) -> bool:
        return not self.leads_to_lesson

    @property
    def has_long_deadline(self) -> bool:
        """Whether the clock shows hours or days, which take more room than minutes."""
        deadline = self.visit.round.deadline
        return deadline is not None and deadline - timezone.now() > timedelta(hours=1)

    @cached_property
    def finished(self) -> int:
        return sum(row.person is not None for row in self.visit.round.standings.done)

    @property
    def expected(self) -> int:
        """The number of members for whom the round waits, counting those who have finished."""
        return self.finished + attendance.awaited(self.visit.latest).count() if self.visit.latest else 0

    @property
    def is_time_to_close(self) -> bool:
        """Whether somebody has finished and nobody is playing, so that closing ends no game."""
        return self.finished > 0 and not any(row.state == PLAYING for row in self.visit.round.standings.rows)
