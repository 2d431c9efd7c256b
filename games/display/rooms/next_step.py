"""What a browser's members can do next in a room. templates/games/rooms/next_step.html draws it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from games.display.rooms import titles
from games.display.rooms.people import Person
from games.display.rooms.standings import Row
from games.display.rooms.visit import Visit
from games.domain.rooms import rounds, schedule


@dataclass
class NextStep:
    visit: Visit

    @cached_property
    def step(self) -> str:
        """Which branch of the template the browser gets."""
        visit = self.visit
        if self.to_play:
            return "play"
        if visit.room.traits.has_projector and visit.holds_owner:
            return "open_screen"
        if visit.round.is_open and not visit.round.standings.is_decided:
            if visit.room.traits.has_projector:
                return "wait_for_class"
            return "wait_for_others" if visit.round.standings.without_result else "invite"
        if self.ends_the_season and self.starter:
            return "end_season"
        if visit.running_season and visit.running_season.days:
            return "wait_for_calendar"
        if self.starter:
            return "start"
        return "wait_for_teacher" if visit.room.traits.has_projector else "wait_for_owner"

    @property
    def names_players(self) -> bool:
        """Whether the buttons must say whose they are."""
        return len(self.visit.players) > 1

    @cached_property
    def to_play(self) -> list[Row]:
        """The rows of the browser's members who can begin or resume a game, in the order of joining."""
        rows = {row.person: row for row in self.visit.round.standings.rows if not row.result}
        return [rows[person] for person in self.visit.mine if person in rows and self.visit.round.is_open]

    @property
    def plays_by_itself(self) -> bool:
        """Whether a pupil's phone goes to its table unasked. A shared device could not know whose."""
        is_one_pupil = len(self.visit.mine) == 1 and not self.visit.sees_everything
        return is_one_pupil and bool(self.to_play) and self.to_play[0].game is None

    @cached_property
    def _starters(self) -> list[Person]:
        """The browser's members who may start the next round, with the owner first."""
        anyone_may = not rounds.why_only_owner_starts(self.visit.room, self.visit.latest)
        allowed = [person for person in self.visit.mine if anyone_may or person.is_owner]
        return sorted(allowed, key=lambda person: not person.is_owner)

    @property
    def starter(self) -> Person | None:
        return next(iter(self._starters), None)

    @property
    def only_the_starter(self) -> list[Person]:
        return self._starters[:1]

    @property
    def to_start_and_play(self) -> list[Person]:
        """The members who each get a button that starts a round and their game, if all of them may."""
        playing = [person for person in self.visit.mine if person.plays]
        return playing if all(person in self._starters for person in playing) else []

    @property
    def ends_the_season(self) -> bool:
        latest = self.visit.latest
        return latest is not None and latest.is_last_of_its_season and self.visit.running_season is not None

    @property
    def may_cut_the_round_short(self) -> bool:
        if self.starter is None or self.visit.latest is None:
            return False
        return self.starter.is_owner or not rounds.is_someone_moving(self.visit.latest)

    @property
    def is_rematch(self) -> bool:
        return sum(person.plays for person in self.visit.people) == 2

    @property
    def awaited(self) -> str:
        return titles.in_a_few_words([person.label for person in self.visit.round.standings.without_result])

    @property
    def next_round_at(self) -> datetime | None:
        """When the season's calendar opens the next round."""
        return schedule.planned_end(self.visit.latest) if self.visit.latest else None

    @property
    def invitation(self) -> titles.Invitation:
        return titles.invitation(self.visit.round.standings, self.visit.speaker)
