"""How one round of a room stands: a row for each member who plays, and for each result."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.display.rooms.people import Person, label_of, people_by_room
from games.domain.deals import DONE, PLAYING, WAITING
from games.models import Deal, Game, Member, Player, Result, Room, Status
from games.rules import results
from games.rules.pace import last_roll_shown, pace
from games.rules.position import ROLLS


class GameLine(NamedTuple):
    pk: int
    player_id: int
    slug: str
    status: str
    score: int
    rolls_left: int
    hidden: bool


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
    """It is None for the result of someone who has gone."""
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
    def has_played(self) -> bool:
        """Whether the row has points that take a place."""
        return self.state != WAITING and not self.is_struck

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
    """The rows of one round.

    Before a room's first round there is no `deal`, and the rows are those who will play.
    """

    room: Room
    deal: Deal | None
    people: list[Person]
    """The present members, in the order of joining."""
    rows: list[Row]

    @property
    def is_decided(self) -> bool:
        return self.deal is not None and self.deal.decided

    @cached_property
    def by_member(self) -> dict[int, Person]:
        return {person.member_id: person for person in self.people}

    @cached_property
    def done(self) -> list[Row]:
        return [row for row in self.rows if row.result]

    @cached_property
    def without_result(self) -> list[Person]:
        return [row.person for row in self.rows if row.person and not row.result]

    @cached_property
    def scores(self) -> dict[int, int]:
        """The points of each result that is not struck, by its member's id."""
        stored = (row.result for row in self.rows if row.result)
        return {result.member_id: result.points for result in stored if not result.struck}

    @cached_property
    def winners(self) -> list[Row]:
        won = results.winners(self.scores) if self.is_decided else []
        return [row for row in self.done if row.result and row.result.member_id in won]

    def at_pace(self, own: Game) -> list[Row]:
        """Returns the rows for a table, where the others have the points that they had by `own`'s roll."""
        through = last_roll_shown(own.position)
        slips = dict(Game.objects.filter(deal=self.deal).values_list("pk", "slip"))
        rows = []
        for row in self.rows:
            if row.game and row.game.pk != own.pk:
                rows.append(replace(row, score=pace(slips.get(row.game.pk, []), through), is_pace=True))
            else:
                rows.append(replace(row))
        return _ranked(rows, results_first=False)


def read(room: Room, deal: Deal | None, visitors: Collection[Player]) -> Standings:
    return read_many([(room, deal)], visitors)[0]


def read_many(rounds: Sequence[tuple[Room, Deal | None]], visitors: Collection[Player]) -> list[Standings]:
    """Returns the standings of these rounds in three queries, however many there are."""
    members = Member.objects.filter(room__in=[room for room, _deal in rounds]).present()
    people = people_by_room(members, visitors)
    deals = [deal for _room, deal in rounds if deal]
    # Games are read first. One that ends between the two queries then has its result.
    games = _lines_by_deal(GameLine, Game.objects.counted().filter(deal__in=deals), "deal")
    stored = _lines_by_deal(ResultLine, Result.objects.filter(round__in=deals).order_by("pk"), "round")
    found = []
    for room, deal in rounds:
        deal_id = deal.pk if deal else None
        rows = _rows(people[room.pk], games[deal_id], stored[deal_id])
        ranked = _ranked(rows, results_first=deal is not None and deal.decided)
        found.append(Standings(room, deal, people[room.pk], ranked))
    return found


def _lines_by_deal(line: Any, rows: Any, deal_field: str) -> defaultdict[int | None, list[Any]]:
    lines = defaultdict(list)
    for deal_id, *values in rows.values_list(deal_field, *line._fields):
        lines[deal_id].append(line(*values))
    return lines


def _rows(people: list[Person], games: list[GameLine], stored: list[ResultLine]) -> list[Row]:
    games_by_player = {game.player_id: game for game in games}
    games_by_id: dict[int | None, GameLine] = {game.pk: game for game in games}
    unclaimed = {result.member_id: result for result in stored}
    rows = []
    for person in people:
        result = unclaimed.pop(person.member_id, None)
        game = games_by_player.get(person.player_id)
        if result:
            rows.append(Row(person, games_by_id.get(result.game_id), result, result.points))
        elif game and game.status == Status.PLAYING:
            rows.append(Row(person, game, score=game.score))
        elif person.plays and not game:
            rows.append(Row(person))
    nameless = [Row(None, games_by_id.get(each.game_id), each, each.points) for each in unclaimed.values()]
    return rows + nameless


def _ranked(rows: list[Row], *, results_first: bool) -> list[Row]:
    """Ranks and sorts the rows. Struck results follow those with a place, and who has not begun is last.

    With `results_first`, a latecomer's game stands below all results until it has ended.
    """
    ranks = results.places(
        {row: (results_first and row.state == DONE, row.score) for row in rows if row.has_played}
    )
    for row in rows:
        row.rank = ranks.get(row)
    return [*ranks, *(row for row in rows if row.is_struck), *(row for row in rows if row.state == WAITING)]
