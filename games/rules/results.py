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
    """The highest comes first. Equals keep their order and share a place, as in 1, 1, 3."""
    first_with: dict[Merit, int] = {}
    ordered = sorted(merits.items(), key=lambda item: item[1], reverse=True)
    return {key: first_with.setdefault(merit, place) for place, (key, merit) in enumerate(ordered, start=1)}


def place_among(score: int, others: Iterable[int]) -> int:
    """What `places` gives that score, without ranking the others."""
    return 1 + sum(other > score for other in others)


def winners(scores: Scores) -> list[int]:
    """A tie for first is a win for each, and nobody wins alone."""
    if len(scores) < FEWEST_TO_COMPETE:
        return []
    return [member for member, place in places(scores).items() if place == 1]


def is_decided(*, is_closed: bool, results: int, awaited: int) -> bool:
    """`awaited` counts the playing members who have no result yet."""
    return is_closed or (results >= FEWEST_TO_COMPETE and not awaited)


@dataclass(frozen=True, slots=True)
class Tally:
    wins: int = 0
    total: int = 0
    rounds: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.total + other.total, self.rounds + other.rounds)


def tallies(rounds: Iterable[Scores]) -> defaultdict[int, Tally]:
    summed: defaultdict[int, Tally] = defaultdict(Tally)
    for scores in rounds:
        won = winners(scores)
        for member, points in scores.items():
            summed[member] += Tally(wins=int(member in won), total=points, rounds=1)
    return summed


def tally_places(by_member: Mapping[Key, Tally]) -> dict[Key, int]:
    """Wins come before points."""
    return places({member: (tally.wins, tally.total) for member, tally in by_member.items()})


class SeasonLine(NamedTuple):
    member: int
    place: int
    total: int
    wins: int
    scores: dict[int, int]
    """By the round's number."""
    counted: list[int]
    """The numbers of the rounds that make up the total."""


def season_table(rounds: Mapping[int, Scores], best: int, entrants: Collection[int] = ()) -> list[SeasonLine]:
    """By the sum of each member's `best` scores, and then by wins. `entrants` are listed even with none."""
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
    """A season in which nobody played has none."""
    return [line for line in table if line.place == 1 and line.scores]
