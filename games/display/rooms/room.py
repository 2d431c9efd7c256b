"""A room as it is now, as one visitor sees it: who is ahead, and what there is to do."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import get_language

from games.display.rooms import titles
from games.display.rooms.league import LeagueRow, league_of
from games.display.rooms.round import Few, ShownRound, few
from games.display.rooms.seasons import ShownSeason
from games.display.rooms.standings import Person, Standings
from games.domain.rooms import doubles, rounds, schedule, seasons
from games.models import DiceKind, Player, Room, Season
from games.rules.results import Tally, tally_places


class TallyRow(NamedTuple):
    rank: int
    person: Person
    tally: Tally


def tally_of(standings: Standings) -> list[TallyRow]:
    tallies = standings.tallies
    return [TallyRow(rank, person, tallies[person]) for person, rank in tally_places(tallies).items()]


@dataclass
class ShownRoom:
    round: ShownRound
    """The latest."""
    link: str = ""
    """The room's public address."""
    device: list[Player] = field(default_factory=list)
    """The players of the visitor's browser, if it has several."""

    @property
    def room(self) -> Room:
        return self.round.room

    @property
    def me(self) -> Person | None:
        return self.round.me

    @property
    def people(self) -> list[Person]:
        return self.round.standings.people

    @cached_property
    def owner(self) -> Person | None:
        return next((person for person in self.people if person.is_owner), None)

    @property
    def others(self) -> list[Person]:
        return [person for person in self.people if person is not self.me]

    @cached_property
    def title(self) -> str:
        return titles.title_of(self.room, self.people)

    @property
    def challenge(self) -> str:
        return titles.challenge(self.room, self.round.standings, self.me)

    @cached_property
    def tally(self) -> list[TallyRow]:
        has_decided_a_round = self.round.standings.is_decided or self.round.number > 1
        return tally_of(self.round.standings) if has_decided_a_round else []

    @property
    def folds_standings(self) -> bool:
        """Whoever is about to join a class needs only the form."""
        return self.round.looks_at_a_screen and self.me is None

    @cached_property
    def league(self) -> list[LeagueRow]:
        return league_of(self.people)

    @cached_property
    def pairs(self) -> list[doubles.Pair]:
        has_namesakes = any(person.has_namesake for person in self.people)
        return doubles.pairs(self.room) if self.round.is_owner and has_namesakes else []

    @property
    def clear_pairs(self) -> str:
        """Their names, or "" if there is none."""
        clear = {pair.new.pk for pair in self.pairs if pair.is_clear}
        names = [person.name for person in self.people if person.member_id in clear]
        return titles.in_a_few_words(names) if names else ""

    # Seasons.

    @cached_property
    def running_season(self) -> Season | None:
        return schedule.running_season(self.round.deal)

    @cached_property
    def season(self) -> ShownSeason | None:
        """The running one, or else the last."""
        season = self.running_season or seasons.last_season(self.room)
        return ShownSeason(season, self.round.standings) if season else None

    @property
    def leading_season(self) -> ShownSeason | None:
        """A season heads the room's pages while it runs, and afterwards until the next round."""
        return self.season if self.round.deal and self.round.deal.season_id else None

    @cached_property
    def crowned_season(self) -> ShownSeason | None:
        """One that has ended with a champion, who is celebrated until the next round is decided."""
        deal, shown = self.round.deal, self.season
        if deal is None or shown is None or shown.season.is_running:
            return None
        following = shown.season.first_round + shown.season.rounds.count()
        is_news = deal.season_id or (deal.number == following and not self.round.standings.is_decided)
        return shown if is_news and shown.champions else None

    @property
    def round_of_season(self) -> int:
        return self.round.number - self.running_season.first_round + 1 if self.running_season else 0

    @property
    def next_round_at(self) -> datetime | None:
        """By the season's calendar."""
        return schedule.planned_end(self.round.deal) if self.round.deal else None

    # Several players on one device.

    @cached_property
    def on_this_device(self) -> list[Person]:
        people = self.round.standings.by_player
        return [people[player.pk] for player in self.device if player.pk in people]

    @property
    def could_be_added(self) -> list[Player]:
        inside = self.round.standings.by_player
        return [player for player in self.device if player.pk not in inside and player.reusable_nickname]

    @property
    def owner_to_change_to(self) -> Person | None:
        return self.owner if self.owner in self.on_this_device and not self.round.is_owner else None

    @property
    def can_watch_each_other(self) -> bool:
        """Then the same dice would favour whoever plays later."""
        return len(self.on_this_device) > 1 and self.room.dice == DiceKind.SAME

    @cached_property
    def next_players(self) -> list[Person]:
        """The others on this device whom the open round waits for."""
        awaited = self.round.standings.awaited if self.round.is_open else []
        return [person for person in awaited if person in self.on_this_device and person is not self.me]

    # What to do next.

    @cached_property
    def starter(self) -> Person | None:
        """Who on this device may start the next round: the viewer, or else the owner."""
        is_decided = self.round.standings.is_decided
        if self.round.is_owner:
            return self.me
        if not rounds.why_only_owner_starts(self.room, self.round.deal, is_decided=is_decided):
            return self.me
        return self.owner_to_change_to

    @property
    def is_duel(self) -> bool:
        return len(self.round.standings.tallies) == 2 and not self.room.traits.is_around_a_screen

    @property
    def running_score(self) -> list[TallyRow]:
        """The two of a duel, the viewer first, or else whoever leads. It is empty until someone has a win."""
        if self.leading_season or self.room.traits.is_around_a_screen:
            return []
        if not (self.tally and self.tally[0].tally.wins):
            return []
        if self.is_duel:
            return sorted(self.tally, key=lambda row: row.person is not self.me)
        return [row for row in self.tally if row.rank == 1]

    @property
    def leaders(self) -> Few[TallyRow]:
        return few(self.running_score)

    @property
    def invitation(self) -> str:
        """The link that the viewer sends. Its preview is in their language, and names them."""
        return f"{self.link}?{urlencode({'lang': get_language(), 'from': self.me.tag if self.me else ''})}"

    @property
    def awaited(self) -> str:
        return titles.in_a_few_words([person.label for person in self.round.standings.awaited])

    @property
    def may_cut_the_round_short(self) -> bool:
        if self.starter is None or self.round.deal is None:
            return False
        return self.starter.is_owner or not rounds.is_someone_moving(self.round.deal)

    @property
    def starts_by_itself(self) -> bool:
        """A pupil's phone goes to its table. A device that several share could not know whose."""
        return self.round.is_pupil and len(self.on_this_device) < 2

    @cached_property
    def next_step(self) -> str:
        """Which branch of games/rooms/next_step.html the member gets."""
        shown, me = self.round, self.me
        if shown.is_playing:
            return "continue"
        if shown.is_open and me in shown.standings.awaited and shown.own_game is None:
            return "play"
        if self.next_players:
            return "hand_on"
        if self.room.traits.is_around_a_screen and shown.is_owner:
            return "open_screen"
        if shown.is_open and not shown.standings.is_decided:
            return self._while_others_play()
        return self._between_rounds()

    def _while_others_play(self) -> str:
        if self.round.is_pupil:
            return "wait_for_class"
        return "wait_for_others" if self.round.standings.awaited else "invite"

    def _between_rounds(self) -> str:
        season = self.running_season
        if season and self.round.number == season.last_round and self.starter:
            return "end_season"
        if season and season.days:
            return "wait_for_calendar"
        return "start" if self.starter else "wait_for_owner"
