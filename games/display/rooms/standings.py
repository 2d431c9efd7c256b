"""Who is in a room and how one of its rounds stands. It is the same for every viewer, but for pace."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.domain.deals import DONE, PLAYING, WAITING
from games.domain.names.namesakes import namesakes
from games.models import MASK, Deal, Game, Member, Result, Room, Status
from games.rules import results
from games.rules.pace import last_roll_shown, pace
from games.rules.position import ROLLS
from games.rules.results import Tally

REUSED_FOR_SECONDS = 2
"""As often as the screen asks, so a phone is no further behind than the wall."""


@dataclass(slots=True, eq=False)
class Person:
    """A present member, as the room's pages name them."""

    member_id: int
    player_id: int
    tag: str
    name: str
    is_owner: bool
    plays: bool
    tally: Tally
    """Of the closed rounds."""
    has_namesake: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} #{self.tag}" if self.has_namesake else self.name


def label_of(person: Person | None) -> str:
    return person.label if person else _("a former member")


class GameLine(NamedTuple):
    pk: int
    player_id: int
    slug: str
    status: str
    score: int
    rolls_left: int
    hidden: bool
    slip: Any


class ResultLine(NamedTuple):
    pk: int
    member_id: int
    game_id: int | None
    points: int
    lost: float
    finished: bool
    struck: bool


@dataclass(slots=True, eq=False)
class Row:
    person: Person | None
    """None for the result of someone who has gone."""
    game: GameLine | None = None
    result: ResultLine | None = None
    score: int = 0
    is_pace: bool = False
    rank: int | None = None

    @property
    def state(self) -> str:
        if self.result:
            return DONE
        return PLAYING if self.game else WAITING

    @property
    def is_struck(self) -> bool:
        return self.result is not None and self.result.struck

    @property
    def label(self) -> str:
        return label_of(self.person)

    @property
    def slug(self) -> str:
        return self.game.slug if self.game else ""

    @property
    def rolls_left(self) -> int:
        return self.game.rolls_left if self.game else 0

    @property
    def progress(self) -> str:
        if self.result is None:
            return (
                _("roll %(number)d/20") % {"number": ROLLS - self.rolls_left} if self.game else _("not begun")
            )
        if self.result.struck:
            return _("struck")
        ending = pgettext("a member", "finished") if self.result.finished else _("cut short")
        if self.is_pace:
            return _("%(ending)s · %(score)d in all") % {"ending": ending, "score": self.result.points}
        return ending


@dataclass
class Standings:
    version: int
    """The room's, from before any of this was read."""
    is_closed: bool
    people: list[Person]
    """By length of standing."""
    rows: list[Row]
    read_at: float = field(default_factory=time.monotonic)

    @property
    def is_fresh(self) -> bool:
        return time.monotonic() < self.read_at + REUSED_FOR_SECONDS

    @cached_property
    def by_player(self) -> dict[int | None, Person]:
        return {person.player_id: person for person in self.people}

    @cached_property
    def by_member(self) -> dict[int, Person]:
        return {person.member_id: person for person in self.people}

    @cached_property
    def done(self) -> list[Row]:
        return [row for row in self.rows if row.result]

    @cached_property
    def awaited(self) -> list[Person]:
        return [row.person for row in self.rows if row.person and not row.result]

    @cached_property
    def scores(self) -> dict[int, int]:
        stored = (row.result for row in self.rows if row.result)
        return {result.member_id: result.points for result in stored if not result.struck}

    @cached_property
    def is_decided(self) -> bool:
        return results.is_decided(is_closed=self.is_closed, results=len(self.done), awaited=len(self.awaited))

    @cached_property
    def winners(self) -> list[Row]:
        won = results.winners(self.scores) if self.is_decided else []
        return [row for row in self.done if row.result and row.result.member_id in won]

    @cached_property
    def tallies(self) -> dict[Person, Tally]:
        """Of the decided rounds, if this is the room's latest."""
        is_stored = self.is_closed or not self.is_decided
        gains = results.tallies([] if is_stored else [self.scores])
        summed = {person: person.tally + gains[person.member_id] for person in self.people}
        return {person: tally for person, tally in summed.items() if person.plays or tally.rounds}

    def row_of(self, player_id: int | None) -> Row | None:
        person = self.by_player.get(player_id)
        return next((row for row in self.rows if row.person is person), None) if person else None

    def at_pace(self, own: Game) -> list[Row]:
        """The rows for a member whose game is under way."""
        through = last_roll_shown(own.position)
        rows = []
        for row in self.rows:
            if row.person and row.person.player_id == own.player_id:
                rows.append(Row(row.person, _line_of(own), score=own.score))
            elif row.game:
                rows.append(Row(row.person, row.game, row.result, pace(row.game.slip, through), is_pace=True))
            else:
                rows.append(replace(row))
        return _ranked(rows)

    def own_row_at_pace(self, own: Game) -> Row:
        """That one row of `at_pace`, for a fraction of the work. It is all that a pupil's move shows."""
        me, through = self.by_player[own.player_id], last_roll_shown(own.position)
        others = [pace(row.game.slip, through) if row.game else row.score for row in self.placed_besides(me)]
        return Row(me, _line_of(own), score=own.score, rank=results.place_among(own.score, others))

    def placed_besides(self, person: Person | None) -> list[Row]:
        return [row for row in self.rows if row.rank and row.person is not person]


def read(room: Room, deal: Deal | None) -> Standings:
    return read_many([(room, deal)])[0]


def read_many(rounds: Sequence[tuple[Room, Deal | None]]) -> list[Standings]:
    """For three queries, however many rooms there are. Each move in a room may ask, so it makes no models."""
    people = _people_of([room for room, _deal in rounds])
    deals = [deal for _room, deal in rounds if deal]
    # Games are read first. One that ends between the two queries then has its result.
    games = _lines_by_deal(GameLine, Game.objects.counted().filter(deal__in=deals), "deal")
    stored = _lines_by_deal(ResultLine, Result.objects.filter(round__in=deals).order_by("pk"), "round")
    found = []
    for room, deal in rounds:
        deal_id = deal.pk if deal else None
        rows = _rows(people[room.pk], games[deal_id], stored[deal_id])
        found.append(Standings(room.version, bool(deal and deal.closed), people[room.pk], rows))
    return found


_read_lately: dict[tuple[str, int, bool], Standings] = {}


def read_lately(room: Room, deal: Deal | None) -> Standings:
    """What this process has read in the last moments, so a class's phones share one reading.

    It may be behind the room. A page that shows it must carry its `version`, and not the room's.
    """
    shared = _read_lately.get(_key(room, deal))
    return shared if shared and shared.is_fresh else read_to_share(room, deal)


def read_to_share(room: Room, deal: Deal | None) -> Standings:
    for key, earlier in _read_lately.copy().items():  # Another thread may be adding one.
        if not earlier.is_fresh:
            _read_lately.pop(key, None)
    standings = _read_lately[_key(room, deal)] = read(room, deal)
    return standings


def _key(room: Room, deal: Deal | None) -> tuple[str, int, bool]:
    return room.code, deal.pk if deal else 0, bool(deal and deal.closed)


def _people_of(rooms: list[Room]) -> defaultdict[int, list[Person]]:
    members = Member.objects.filter(room__in=rooms).present()
    columns = ["pk", "player", "player__tag", "player__nickname", "player__masked", "is_owner", "plays"]
    people = defaultdict(list)
    for values in members.values_list("room", *columns, "wins", "total", "rounds"):
        room_id, pk, player_id, tag, nickname, masked, is_owner, plays, *tally = values
        name = MASK if masked else nickname
        people[room_id].append(Person(pk, player_id, tag, name, is_owner, plays, Tally(*tally)))
    for in_room in people.values():
        alike = namesakes(person.name for person in in_room)
        for person in in_room:
            person.has_namesake = person.name in alike
    return people


def _lines_by_deal(line: Any, rows: Any, deal_field: str) -> defaultdict[int | None, list[Any]]:
    lines = defaultdict(list)
    for deal_id, *values in rows.values_list(deal_field, *line._fields):
        lines[deal_id].append(line(*values))
    return lines


def _line_of(game: Game) -> GameLine:
    return GameLine(*(getattr(game, name) for name in GameLine._fields))


def _rows(people: list[Person], games: list[GameLine], stored: list[ResultLine]) -> list[Row]:
    running = {game.player_id: game for game in games if game.status == Status.PLAYING}
    games_by_id: dict[int | None, GameLine] = {game.pk: game for game in games}
    unclaimed = {result.member_id: result for result in stored}
    rows = []
    for person in people:
        result = unclaimed.pop(person.member_id, None)
        game = running.get(person.player_id)
        if result:
            rows.append(Row(person, games_by_id.get(result.game_id), result, result.points))
        elif game:
            rows.append(Row(person, game, score=game.score))
        elif person.plays:
            rows.append(Row(person))
    rows += [
        Row(None, games_by_id.get(result.game_id), result, result.points) for result in unclaimed.values()
    ]
    return _ranked(rows)


def _ranked(rows: list[Row]) -> list[Row]:
    """Struck results come after those with a place, and those who have not begun last."""
    ranks = results.places({row: row.score for row in rows if row.state != WAITING and not row.is_struck})
    for row in rows:
        row.rank = ranks.get(row)
    return [*ranks, *(row for row in rows if row.is_struck), *(row for row in rows if row.state == WAITING)]
