"""The rows of a round's standings and of a room's tally. Each move in a room draws them, so they are lean."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.domain.rooms import membership
from games.models import MASK, Deal, Room, Status
from games.rules.pace import pace
from games.rules.position import ROLLS, Position

WAITING, PLAYING, DONE = "waiting", "playing", "done"


@dataclass(slots=True, eq=False)
class Person:
    """A member as the room's pages name them, with their tally."""

    player_id: int
    tag: str
    name: str
    plays: bool
    wins: int
    total: int
    rounds: int
    has_namesake: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} #{self.tag}" if self.has_namesake else self.name


class GameLine(NamedTuple):
    player_id: int
    slug: str
    status: str
    score: int
    rolls_left: int
    hidden: bool
    slip: Any = ()


@dataclass(slots=True, eq=False)
class Row:
    person: Person
    game: GameLine | None
    score: int = 0
    """What the row is ranked by: the pace, if the viewer is still playing."""
    is_pace: bool = False
    rank: int | None = None
    lost: float | None = None
    """What its decisions lost. Only the results ask for that, and only of games that the viewer may see."""

    @property
    def state(self) -> str:
        if self.game is None:
            return WAITING
        return PLAYING if self.game.status == Status.PLAYING else DONE

    @property
    def progress(self) -> str:
        if self.game is None:
            return _("not begun")
        if self.state == PLAYING:
            return _("roll %(number)d/20") % {"number": ROLLS - self.game.rolls_left}
        ending = _("cut short") if self.was_cut_short else pgettext("a member", "finished")
        if self.is_pace:
            return _("%(ending)s · %(score)d in all") % {"ending": ending, "score": self.game.score}
        return ending

    @property
    def was_cut_short(self) -> bool:
        return self.game is not None and self.game.status == Status.ABANDONED


class TallyRow(NamedTuple):
    rank: int
    person: Person


def people_of(room: Room) -> list[Person]:
    """The owner comes first."""
    player = ["player", "player__tag", "player__nickname", "player__folded_nickname", "player__masked"]
    rows = membership.members_of(room).values_list(*player, "plays", "wins", "total", "rounds")
    people, spellings = [], []
    for player_id, tag, nickname, folded, masked, plays, wins, total, rounds in rows:
        people.append(Person(player_id, tag, MASK if masked else nickname, plays, wins, total, rounds))
        spellings.append(MASK if masked else folded)
    uses = Counter(spellings)
    for person, spelling in zip(people, spellings, strict=True):
        person.has_namesake = uses[spelling] > 1
    return people


def standings(
    people: Sequence[Person], deal: Deal | None, racing: Position | None, viewer_id: int
) -> list[Row]:
    """`racing` is the position of the viewer's game on this deal, while that is under way."""
    games = _games_of(deal, with_slips=racing is not None) if deal else {}
    rows = []
    for index, person in enumerate(people):
        game = games.get(person.player_id)
        if game is None:
            only_runs_the_room = index == 0 and not person.plays
            if not only_runs_the_room:
                rows.append(Row(person, None))
        elif racing and person.player_id != viewer_id:
            rows.append(Row(person, game, pace(game.slip, racing), is_pace=True))
        else:
            rows.append(Row(person, game, game.score))

    rows.sort(key=lambda row: (row.game is None, -row.score))
    begun = [row for row in rows if row.game]
    for row, rank in zip(begun, ranks([row.score for row in begun]), strict=True):
        row.rank = rank
    return rows


def tally(people: Sequence[Person]) -> list[TallyRow]:
    listed = [person for index, person in enumerate(people) if index or person.plays or person.rounds]
    listed.sort(key=lambda person: (-person.wins, -person.total))
    places = ranks([(person.wins, person.total) for person in listed])
    return [TallyRow(rank, person) for rank, person in zip(places, listed, strict=True)]


def ranks(ordered: Sequence[object]) -> list[int]:
    """Equal values share a rank, as in 1, 1, 3."""
    places: list[int] = []
    for index, value in enumerate(ordered):
        is_tie = index > 0 and value == ordered[index - 1]
        places.append(places[-1] if is_tie else index + 1)
    return places


def _games_of(deal: Deal, *, with_slips: bool) -> dict[int, GameLine]:
    columns = ["player", "slug", "status", "score", "rolls_left", "hidden"]
    if with_slips:
        columns.append("slip")
    lines = (GameLine(*values) for values in deal.games.filter(counts=True).values_list(*columns))
    return {line.player_id: line for line in lines}
