"""How much of a ranking a page may show. This is the one home of what a class keeps private.

A class's wall shows the leaders, and never who came last. A pupil or a stranger sees the first three of
those, and a pupil their own line too. The whole ranking is the owner's. Friends see everything.
"""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from games.display.rooms.people import Person
from games.display.rooms.standings import Standings

ROWS_ON_THE_WALL = 8
ROWS_FOR_A_PUPIL = 3


class Ranked(Protocol):
    """A row of a round's standings, of the tally or of a season's table."""

    @property
    def person(self) -> Person | None: ...

    @property
    def rank(self) -> int | None: ...

    @property
    def has_played(self) -> bool: ...


RankedRow = TypeVar("RankedRow", bound=Ranked)


def sees_everything(standings: Standings) -> bool:
    """Says whether the visitor for whom these standings were read may see all of the room's results."""
    holds_owner = any(person.is_owner and person.is_mine for person in standings.people)
    return holds_owner or not standings.room.traits.has_projector


def without_the_last(rows: Sequence[RankedRow]) -> list[RankedRow]:
    """Returns those who have played, without whoever is in last place. If all are equal, nobody is last."""
    placed = [row for row in rows if row.has_played]
    return [row for row in placed if row.rank == 1 or row.rank != placed[-1].rank]


def for_the_wall(standings: Standings, rows: Sequence[RankedRow]) -> list[RankedRow]:
    """Returns the rows for a projector. Friends keep all of theirs, and the wall shows as many as fit."""
    return without_the_last(rows)[:ROWS_ON_THE_WALL] if standings.room.traits.has_projector else list(rows)


def for_the_visitor(standings: Standings, rows: Sequence[RankedRow]) -> list[RankedRow]:
    """Returns the rows that the visitor's own pages may show."""
    if sees_everything(standings):
        return list(rows)
    first = without_the_last(rows)[:ROWS_FOR_A_PUPIL]
    return [row for row in rows if row in first or is_mine(row)]


def is_mine(row: Ranked) -> bool:
    return row.person is not None and row.person.is_mine
