"""Places, winners, tallies and a season's table, from plain numbers. Whatever says who won asks here.

A round is given as its *scores*: the points of each result that is not struck, by whoever it belongs to.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

Scores = Mapping[int, int]
Key = TypeVar("Key")
Merit = TypeVar("Merit", int, tuple[int, int])

FEWEST_TO_COMPETE = 2


def places(merits: Mapping[Key, Merit]) -> dict[Key, int]:
    """Returns each key's place, the highest merit first. Equals share a place, as in 1, 1, 3."""
    first_with: dict[Merit, int] = {}
    ordered = sorted(merits.items(), key=lambda item: item[1], reverse=True)
    return {key: first_with.setdefault(merit, place) for place, (key, merit) in enumerate(ordered, start=1)}


def winners(scores: Scores) -> list[int]:
    """Returns who won a round. Players who tie for first each win, and a lone result has no winner."""
    if len(scores) < FEWEST_TO_COMPETE:
        return []
    return [member for member, place in places(scores).items() if place == 1]


@dataclass(frozen=True, slots=True)
class Tally:
    wins: int = 0
    total: int = 0
    rounds: int = 0
    shared_wins: int = 0
    """How many of the wins were ties for first."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.wins + other.wins,
            self.total + other.total,
            self.rounds + other.rounds,
            self.shared_wins + other.shared_wins,
        )


def tallies(rounds: Iterable[Scores]) -> defaultdict[int, Tally]:
    summed: defaultdict[int, Tally] = defaultdict(Tally)
    for scores in rounds:
        won = winners(scores)
        for member, points in scores.items():
            wins = int(member in won)
            summed[member] += Tally(wins, points, rounds=1, shared_wins=wins if len(won) > 1 else 0)
    return summed


def tally_places(by_member: Mapping[Key, Tally]) -> dict[Key, int]:
    """Returns each member's place in the tally, where wins count before points."""
    return places({member: (tally.wins, tally.total) for member, tally in by_member.items()})


class SeasonLine(NamedTuple):
    member: int
    place: int
    total: int
    wins: int
    scores: dict[int, int]
    """The member's points in each round, by the round's number."""
    counted: list[int]
    """The numbers of the rounds that make up the total."""


def season_table(rounds: Mapping[int, Scores], best: int, entrants: Collection[int] = ()) -> list[SeasonLine]:
    """Ranks the members by the sum of their `best` scores, and then by wins.

    The `entrants` get a line even if they have no score.
    """
    scores: dict[int, dict[int, int]] = {member: {} for member in entrants}
    for number in sorted(rounds):
        for member, points in rounds[number].items():
            scores.setdefault(member, {})[number] = points
    won = tallies(rounds.values())
    counted = {member: sorted(list(places(own))[:best]) for member, own in scores.items()}
    totals = {member: sum(own[number] for number in counted[member]) for member, own in scores.items()}
    ranked = places({member: (totals[member], won[member].wins) for member in scores})
    return [
        SeasonLine(member, place, totals[member], won[member].wins, scores[member], counted[member])
        for member, place in ranked.items()
    ]


def champions(table: list[SeasonLine]) -> list[SeasonLine]:
    """Returns the lines in first place. A season in which nobody scored has no champion."""
    return [line for line in table if line.place == 1 and line.total]
