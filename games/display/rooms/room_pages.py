"""The page at a room's own address. Friends, a class's owner and a pupil each get a different one."""

from dataclasses import dataclass
from functools import cached_property

from games.display.rooms.league import LeagueRow, league_of
from games.display.rooms.register import Register
from games.display.rooms.round import ShortList, shortened
from games.display.rooms.tally import DuelScore, TallyRow, duel_score
from games.display.rooms.visit import Visit
from games.models import DiceKind, Player, PrivateKey


@dataclass
class RoomPage:
    """What all three pages need to know of the browser's players."""

    visit: Visit

    @property
    def has_same_dice(self) -> bool:
        """Whether the open round is played on the same dice, or else whether the next one will be."""
        deal = self.visit.latest
        return deal.has_same_dice if deal and not deal.closed else self.visit.room.dice == DiceKind.SAME

    @property
    def _outsiders(self) -> list[Player]:
        inside = {person.player_id for person in self.visit.mine}
        return [player for player in self.visit.players if player.pk not in inside]

    @cached_property
    def removed(self) -> list[Player]:
        """The browser's players whom the owner has removed."""
        members = self.visit.room.members.filter(player__in=self._outsiders, removed=True)
        ids = set(members.values_list("player", flat=True))
        return [player for player in self._outsiders if player.pk in ids]

    @property
    def could_be_added(self) -> list[Player]:
        able = [player for player in self._outsiders if player.reusable_nickname and not player.banned]
        return [player for player in able if player not in self.removed]

    @property
    def joiner(self) -> Player | None:
        """The player whom the form for joining shows, if the browser has one."""
        return next(iter(self.visit.players), None)


class PupilsPage(RoomPage):
    """A class as a pupil or a stranger sees it."""

    template = "games/rooms/pupil.html"

    @property
    def shows_rules(self) -> bool:
        """Whether the pupil is waiting, with nothing of this round to look at."""
        return bool(self.visit.mine) and not any(
            row.has_played for row in self.visit.round.rows if row.person in self.visit.mine
        )


class TeachersPage(RoomPage):
    """A class as its owner sees it."""

    template = "games/rooms/teacher.html"

    @cached_property
    def league(self) -> list[LeagueRow]:
        return league_of(self.visit.people)

    @property
    def lacks_a_key(self) -> bool:
        """Whether the owner would lose the class with this browser's cookies."""
        owner = self.visit.owner
        return owner is not None and not PrivateKey.objects.filter(player=owner.player_id).exists()


class FriendsPage(RoomPage):
    """A room of friends, as anyone sees it."""

    template = "games/rooms/friends.html"

    @cached_property
    def league(self) -> list[LeagueRow]:
        return league_of(self.visit.people) if self.visit.mine else []

    @cached_property
    def register(self) -> Register:
        """The owner's list of members."""
        return Register(self.visit)

    @property
    def duel(self) -> DuelScore | None:
        return None if self.visit.leading_season else duel_score(self.visit.tally)

    @property
    def leaders(self) -> ShortList[TallyRow]:
        """Those who lead the tally, once somebody has won and unless a season's table says more."""
        rows = [] if self.visit.leading_season else self.visit.tally
        return shortened([row for row in rows if row.rank == 1 and row.tally.wins])

    @property
    def is_new(self) -> bool:
        """Whether the room has had no round yet, so that inviting is the thing to do."""
        return self.visit.latest is None

    @property
    def is_for_two(self) -> bool:
        return len(self.visit.people) <= 2

    @property
    def can_watch_each_other(self) -> bool:
        """Whether the same dice would favour whoever plays later on this device."""
        return len(self.visit.mine) > 1 and self.visit.room.dice == DiceKind.SAME


def page_for(visit: Visit) -> FriendsPage | TeachersPage | PupilsPage:
    if not visit.room.traits.has_projector:
        return FriendsPage(visit)
    return TeachersPage(visit) if visit.holds_owner else PupilsPage(visit)
