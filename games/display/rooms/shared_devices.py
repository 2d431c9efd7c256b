"""A room as a family sees it on one tablet."""

from dataclasses import dataclass
from functools import cached_property

from games.display.rooms.room import ShownRoom
from games.display.rooms.standings import DONE, Person
from games.models import DiceKind, Player


@dataclass
class SharedDevice:
    shown: ShownRoom
    players: list[Player]
    """All that this browser holds."""

    @cached_property
    def members(self) -> list[Person]:
        held = {player.pk for player in self.players}
        return [person for person in self.shown.people if person.player_id in held]

    @cached_property
    def next_players(self) -> list[Person]:
        """The others here who have yet to finish the open round."""
        if not self.shown.is_open or len(self.members) < 2:
            return []
        done = [row.person for row in self.shown.rows if row.state == DONE]
        return [person for person in self.members if person is not self.shown.me and person not in done]

    @property
    def outsiders(self) -> list[Player]:
        """Those here who could join."""
        inside = {person.player_id for person in self.members}
        return [each for each in self.players if each.pk not in inside and each.reusable_nickname]

    @property
    def can_watch_each_other(self) -> bool:
        """Then the same dice would favour whoever plays later."""
        return len(self.members) > 1 and self.shown.room.dice == DiceKind.SAME

    @property
    def round_starter(self) -> Person | None:
        """Who here may start the next round: the viewer, or else the owner."""
        if self.shown.may_start_a_round:
            return self.shown.me
        return self.shown.owner if self.holds_the_owner else None

    @property
    def holds_the_owner(self) -> bool:
        return self.shown.owner in self.members
