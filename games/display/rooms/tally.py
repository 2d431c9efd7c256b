"""A room's tally: the wins and points of its present members, over all decided rounds."""

from typing import NamedTuple

from games.display.rooms.people import Person
from games.display.rooms.standings import Standings
from games.rules import results
from games.rules.results import Tally


class TallyRow(NamedTuple):
    rank: int
    person: Person
    tally: Tally

    @property
    def has_played(self) -> bool:
        return self.tally.rounds > 0

    @property
    def outright_wins(self) -> int:
        return self.tally.wins - self.tally.shared_wins


class DuelScore(NamedTuple):
    """The running score of a room of two, in which a drawn round counts for neither."""

    one: TallyRow
    other: TallyRow

    @property
    def draws(self) -> int:
        return max(self.one.tally.shared_wins, self.other.tally.shared_wins)


def tally_of(latest: Standings) -> list[TallyRow]:
    """Returns the tally, given the standings of the room's latest round. It is empty until one is decided."""
    deal = latest.deal
    if deal is None or (deal.number == 1 and not deal.decided):
        return []
    # The members' stored tallies hold the closed rounds. A decided round that is still open is added here.
    gains = results.tallies([latest.scores] if deal.decided and not deal.closed else [])
    summed = {person: person.tally + gains[person.member_id] for person in latest.people}
    listed = {person: tally for person, tally in summed.items() if person.plays or tally.rounds}
    return [TallyRow(rank, person, listed[person]) for person, rank in results.tally_places(listed).items()]


def duel_score(rows: list[TallyRow]) -> DuelScore | None:
    """Returns the score of a tally of two, with the visitor first, once either has won or drawn a round."""
    if len(rows) != 2 or not rows[0].tally.wins:
        return None
    return DuelScore(*sorted(rows, key=lambda row: (not row.person.is_mine, row.person.member_id)))
