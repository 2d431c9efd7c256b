"""A player's rooms, for the home page and the page of rooms. They cost the same queries however many."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import OuterRef, Subquery

from games.display.rooms import standings, titles
from games.display.rooms.room import TallyRow, tally_of
from games.display.rooms.standings import Person, Row, Standings
from games.domain.rooms import schedule
from games.models import Deal, Player, Room

YOURS, THEIRS, NOBODY = "yours", "theirs", "nobody"
MOST_ROOMS = 100
"""A player who is in more gets those that they joined last."""


@dataclass
class OwnRoom:
    room: Room
    deal: Deal | None
    standings: Standings
    me: Person

    @property
    def title(self) -> str:
        return titles.title_of(self.room, self.standings.people, leaving_out=self.me)

    @property
    def company(self) -> str:
        """Who is in it, unless the title says so."""
        others = [person.name for person in self.standings.people if person is not self.me]
        return titles.in_a_few_words(others) if others and self.room.public_name else ""

    @property
    def is_alone(self) -> bool:
        return len(self.standings.people) == 1

    @cached_property
    def turn(self) -> str:
        if self.deal is None or self.room.shut or self.standings.is_decided:
            return NOBODY
        return YOURS if self.me in self.standings.awaited else THEIRS

    @cached_property
    def tally(self) -> list[TallyRow]:
        """The viewer's row first, and then the best of the others. It is empty until someone has a win."""
        rows = tally_of(self.standings)
        own = [row for row in rows if row.person is self.me]
        if not own or self.room.shut or not any(row.tally.wins for row in rows):
            return []
        return own + [row for row in rows if row.person is not self.me][:1]

    @property
    def is_duel(self) -> bool:
        return len(self.standings.tallies) == len(self.tally) == 2

    @cached_property
    def latest_results(self) -> list[Row]:
        """The viewer's own and the best of the others', in the latest round."""
        ranked = [] if self.room.shut else [row for row in self.standings.done if row.rank]
        own = [row for row in ranked if row.person is self.me]
        return own + [row for row in ranked if row.person is not self.me][:1]

    @property
    def active_at(self) -> datetime:
        return self.deal.created_at if self.deal else self.room.created_at


def own_rooms(player: Player | None) -> list[OwnRoom]:
    """Those that wait for the player come first, and then those whose round is newest."""
    if player is None or player.banned:
        return []
    joined = Room.objects.filter(members__player=player, members__left=False).order_by("-members__joined_at")
    rooms = list(joined[:MOST_ROOMS])
    latest = _latest_rounds(rooms)
    rounds = []
    for room in rooms:
        deal = latest.get(room.pk)
        rounds.append((room, schedule.last_round(room) if schedule.is_due(deal) else deal))
    listed = [
        OwnRoom(room, deal, read, read.by_player[player.pk])
        for (room, deal), read in zip(rounds, standings.read_many(rounds), strict=True)
        if player.pk in read.by_player
    ]
    return sorted(listed, key=lambda own: (own.turn == YOURS, own.active_at), reverse=True)


def _latest_rounds(rooms: list[Room]) -> dict[int | None, Deal]:
    """By the room's id."""
    newest = Deal.objects.filter(room=OuterRef("pk")).order_by("-number").values("pk")[:1]
    ids = Room.objects.filter(pk__in=[room.pk for room in rooms]).values(latest=Subquery(newest))
    return {deal.room_id: deal for deal in Deal.objects.filter(pk__in=ids).select_related("season")}
