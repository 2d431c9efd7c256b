"""One browser's look at a room. A room's pages belong to the device, and not to one of its players."""

from dataclasses import dataclass
from functools import cached_property

from games.display.rooms import publicity, standings, titles
from games.display.rooms.people import Person
from games.display.rooms.round import ShownRound
from games.display.rooms.seasons import ShownSeason
from games.display.rooms.tally import TallyRow, tally_of
from games.domain.rooms import schedule, seasons
from games.models import Deal, Player, Room, Season


@dataclass
class Visit:
    room: Room
    latest: Deal | None
    """The room's latest round, after whatever was due has happened."""
    players: list[Player]
    """The browser's players. The first is the current one, or at a table the one whose game it is."""

    @cached_property
    def round(self) -> ShownRound:
        return self.round_of(self.latest)

    def round_of(self, deal: Deal | None) -> ShownRound:
        return ShownRound(standings.read(self.room, deal, self.players))

    @property
    def people(self) -> list[Person]:
        return self.round.standings.people

    @cached_property
    def mine(self) -> list[Person]:
        """The browser's members of this room, in the order of joining."""
        return [person for person in self.people if person.is_mine]

    @property
    def speaker(self) -> Person | None:
        """The member in whose name this browser does what any member could, such as sending the link."""
        order = [player.pk for player in self.players]
        return min(self.mine, key=lambda person: order.index(person.player_id), default=None)

    @cached_property
    def owner(self) -> Person | None:
        return next((person for person in self.people if person.is_owner), None)

    @property
    def holds_owner(self) -> bool:
        return self.owner is not None and self.owner.is_mine

    @property
    def sees_everything(self) -> bool:
        return publicity.sees_everything(self.round.standings)

    @cached_property
    def title(self) -> str:
        return titles.title_of(self.room, self.people)

    @cached_property
    def whole_tally(self) -> list[TallyRow]:
        return tally_of(self.round.standings)

    @property
    def tally(self) -> list[TallyRow]:
        """The rows of the tally that the visitor may see."""
        return publicity.for_the_visitor(self.round.standings, self.whole_tally)

    @property
    def running_season(self) -> Season | None:
        return schedule.running_season(self.latest)

    @property
    def round_of_season(self) -> int:
        return self.round.number - self.running_season.first_round + 1 if self.running_season else 0

    @cached_property
    def season(self) -> ShownSeason | None:
        """The running season, or else the last one."""
        season = self.running_season or seasons.last_season(self.room)
        return ShownSeason(season, self.round.standings) if season else None

    @property
    def leading_season(self) -> ShownSeason | None:
        """The season that heads the room's pages: from its first score until the round after its end."""
        shown = self.season if self.latest and self.latest.season_id else None
        return shown if shown and shown.has_scores else None

    @cached_property
    def crowned_season(self) -> ShownSeason | None:
        """The season that has ended with a champion, who is celebrated until the next round is decided."""
        deal, shown = self.latest, self.season
        if deal is None or shown is None or shown.season.is_running:
            return None
        following = shown.season.first_round + shown.season.rounds.count()
        is_news = deal.season_id or (deal.number == following and not deal.decided)
        return shown if is_news and shown.champions else None
