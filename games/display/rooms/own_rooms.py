"""Lists a player's rooms for the home page and the page of rooms, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from games.display.rooms import publicity, standings, titles
from games.display.rooms.round import ShortList, ShownRound, shortened
from games.display.rooms.seasons import SeasonRow
from games.display.rooms.standings import Row
from games.display.rooms.tally import DuelScore, TallyRow, duel_score, tally_of
from games.domain.rooms import schedule
from games.models import Deal, Player, Room, Season, SeasonPlace
from games.rules import results

YOURS, THEIRS, NOBODY = "yours", "theirs", "nobody"
MOST_ROOMS = 100
"""A player who is in more rooms gets those that they joined last."""
CHAMPION_IS_NEWS_FOR = timedelta(days=7)


@dataclass
class OwnRoom:
    latest: ShownRound
    before: ShownRound
    """The round before the latest."""
    first_places: list[SeasonPlace]
    """The first places of the room's last season, if that has ended lately."""

    @property
    def room(self) -> Room:
        return self.latest.standings.room

    @property
    def _others(self) -> list[str]:
        return [person.name for person in self.latest.standings.people if not person.is_mine]

    @property
    def title(self) -> str:
        return titles.title_of(self.room, self.latest.standings.people, without_me=True)

    @property
    def company(self) -> str:
        """Who else is in a room of friends, unless its title says so."""
        is_told = self._others and self.room.public_name and not self.room.traits.has_projector
        return titles.in_a_few_words(self._others) if is_told else ""

    @property
    def is_alone(self) -> bool:
        return not self._others

    @property
    def is_unanswered_challenge(self) -> bool:
        """Whether it has no name and no other member, so only its time and score tell it from another."""
        return self.is_alone and not self.room.public_name and not self.room.traits.has_projector

    @cached_property
    def turn(self) -> str:
        if not self.latest.is_open or self.room.shut:
            return NOBODY
        if any(person.is_mine for person in self.latest.standings.without_result):
            return YOURS
        return NOBODY if self.latest.standings.is_decided else THEIRS

    @cached_property
    def _tally(self) -> list[TallyRow]:
        rows = [] if self.room.shut or self.season else tally_of(self.latest.standings)
        return rows if any(row.tally.wins for row in rows) else []

    @property
    def duel(self) -> DuelScore | None:
        return None if self.room.traits.has_projector else duel_score(self._tally)

    @property
    def own_place(self) -> int | None:
        return next((row.rank for row in self._tally if row.person.is_mine), None)

    @cached_property
    def latest_results(self) -> list[tuple[ShownRound, list[Row]]]:
        """The player's result and the best other one, in the last decided round and in any after it."""
        rounds = [self.latest] if self.latest.standings.is_decided else [self.before, self.latest]
        found = [(shown, _own_and_best(shown)) for shown in rounds if not self.room.shut]
        return [(shown, rows) for shown, rows in found if rows]

    @property
    def season(self) -> Season | None:
        """The season of the latest round, if it is running."""
        return None if self.room.shut else schedule.running_season(self.latest.deal)

    @cached_property
    def champions(self) -> ShortList[SeasonRow]:
        lines = [] if self.room.shut else results.champions([place.line for place in self.first_places])
        people = self.latest.standings.by_member
        return shortened([SeasonRow(people.get(line.member), line, shows_scores=False) for line in lines])

    @property
    def active_at(self) -> datetime:
        return self.latest.deal.created_at if self.latest.deal else self.room.created_at


def _own_and_best(shown: ShownRound) -> list[Row]:
    placed = [row for row in shown.rows if row.result and row.has_played]
    others = [row for row in placed if not publicity.is_mine(row)]
    return [row for row in placed if publicity.is_mine(row)] + others[:1]


def own_rooms(player: Player | None) -> list[OwnRoom]:
    """Returns the player's rooms: first those that wait for them, then new champions, then the newest rounds.

    It closes the rounds that are overdue, so a view calls it, and never a template.
    """
    if player is None or player.banned:
        return []
    joined = Room.objects.filter(members__player=player, members__left=False).order_by("-members__joined_at")
    rooms = list(joined[:MOST_ROOMS])
    if not rooms:
        return []
    deals = _last_two_rounds(rooms)
    overdue = [room for room in rooms if schedule.is_due(deals[room.pk][0])]
    if overdue:
        schedule.catch_up(overdue)
        deals = _last_two_rounds(rooms)
    first_places = _recent_first_places(rooms)
    read = iter(standings.read_many([(room, deal) for room in rooms for deal in deals[room.pk]], [player]))
    listed = [
        OwnRoom(ShownRound(next(read)), ShownRound(next(read)), first_places[room.pk]) for room in rooms
    ]
    return sorted(
        listed, key=lambda own: (own.turn == YOURS, bool(own.champions.shown), own.active_at), reverse=True
    )


def _last_two_rounds(rooms: list[Room]) -> dict[int, tuple[Deal | None, Deal | None]]:
    """Returns the latest round and the one before it, by the room's id."""
    newest = Deal.objects.filter(room=OuterRef("pk")).order_by("-number").values("pk")
    ids = Room.objects.filter(pk__in=[room.pk for room in rooms]).values_list(
        "pk", Subquery(newest[:1]), Subquery(newest[1:2])
    )
    pairs = {room_id: (latest, before) for room_id, latest, before in ids}
    deals = Deal.objects.select_related("season", "room").in_bulk(
        [pk for pair in pairs.values() for pk in pair if pk]
    )
    found = {room_id: (deals.get(latest), deals.get(before)) for room_id, (latest, before) in pairs.items()}
    return {room.pk: found.get(room.pk, (None, None)) for room in rooms}


def _recent_first_places(rooms: list[Room]) -> defaultdict[int, list[SeasonPlace]]:
    """Returns, by the room's id, the first places of the last season that ended there within a week."""
    since = timezone.now() - CHAMPION_IS_NEWS_FOR
    places = SeasonPlace.objects.filter(season__room__in=rooms, season__ended_at__gt=since, place=1)
    by_room: defaultdict[int, list[SeasonPlace]] = defaultdict(list)
    for place in places.select_related("season").order_by("-season__number", "pk"):
        earlier = by_room[place.season.room_id]
        if not earlier or earlier[0].season_id == place.season_id:
            earlier.append(place)
    return by_room
