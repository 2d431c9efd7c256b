"""A player's rooms, for the home page and the page of rooms. They cost the same queries however many."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import OuterRef, Subquery

from games.display.rooms import standings, titles
from games.display.rooms.room import TallyRow, tally_of
from games.display.rooms.standings import Person, Row, Standings
from games.domain.rooms import schedule
from games.models import Deal, Player, Room, Season

YOURS, THEIRS, NOBODY = "yours", "theirs", "nobody"
MOST_ROOMS = 100
"""A player who is in more gets those that they joined last."""


@dataclass
class OwnRoom:
    room: Room
    deal: Deal | None
    standings: Standings
    me: Person
    before: Standings
    """Of the round before the latest."""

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
    def latest_results(self) -> list[tuple[int, list[Row]]]:
        """By round number. Whoever answers may start the next at once, so the last decided one stays."""
        if self.room.shut:
            return []
        number = schedule.number_of(self.deal)
        rounds = (
            {number: self.standings}
            if self.standings.is_decided
            else {number - 1: self.before, number: self.standings}
        )
        return [(number, self._own_and_best(read)) for number, read in rounds.items() if read.scores]

    def _own_and_best(self, read: Standings) -> list[Row]:
        ranked = [row for row in read.done if row.rank]
        own = [row for row in ranked if row.person is self.me]
        return own + [row for row in ranked if row.person is not self.me][:1]

    @property
    def season(self) -> Season | None:
        """That of the latest round. Its table leads the room, so no place in the tally is shown beside it."""
        return self.deal.season if self.deal and not self.room.shut else None

    @property
    def active_at(self) -> datetime:
        return self.deal.created_at if self.deal else self.room.created_at


def own_rooms(player: Player | None) -> list[OwnRoom]:
    """Those that wait for the player come first, and then those whose round is newest."""
    if player is None or player.banned:
        return []
    joined = Room.objects.filter(members__player=player, members__left=False).order_by("-members__joined_at")
    rooms = list(joined[:MOST_ROOMS])
    deals = _last_two_rounds(rooms)
    overdue = [room for room in rooms if schedule.is_due(deals[room.pk][0])]
    if overdue:
        for room in overdue:
            schedule.last_round(room)
        deals = _last_two_rounds(rooms)
    read = iter(standings.read_many([(room, deal) for room in rooms for deal in deals[room.pk]]))
    listed = []
    for room in rooms:
        latest, before = next(read), next(read)
        if player.pk in latest.by_player:
            listed.append(OwnRoom(room, deals[room.pk][0], latest, latest.by_player[player.pk], before))
    return sorted(listed, key=lambda own: (own.turn == YOURS, own.active_at), reverse=True)


def _last_two_rounds(rooms: list[Room]) -> dict[int, tuple[Deal | None, Deal | None]]:
    """The latest and the one before, by the room's id."""
    newest = Deal.objects.filter(room=OuterRef("pk")).order_by("-number").values("pk")
    ids = Room.objects.filter(pk__in=[room.pk for room in rooms]).values_list(
        "pk", Subquery(newest[:1]), Subquery(newest[1:2])
    )
    pairs = {room_id: (latest, before) for room_id, latest, before in ids}
    deals = Deal.objects.select_related("season").in_bulk(
        [pk for pair in pairs.values() for pk in pair if pk]
    )
    found = {room_id: (deals.get(latest), deals.get(before)) for room_id, (latest, before) in pairs.items()}
    return {room.pk: found.get(room.pk, (None, None)) for room in rooms}
