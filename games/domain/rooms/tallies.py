"""A room's tally: each member's wins, points and rounds, over the closed rounds.

It counts those who are members now and are not banned, just as each round's results do. It is stored, so
that a room's page costs the same after any number of rounds.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from games.models import Game, Member

FIELDS = ["wins", "total", "rounds"]


@dataclass
class Tally:
    wins: int = 0
    total: int = 0
    rounds: int = 0


def recount(room_id: int) -> None:
    """Call it with the room locked, whenever a round closes or someone who has played comes or goes."""
    Member.objects.bulk_update(list(miscounted(room_id)), FIELDS)


def miscounted(room_id: int) -> Iterator[Member]:
    """The members whose stored tally is wrong, each with the right one in its place, unsaved."""
    tallies = _tallies(room_id)
    for member in Member.objects.filter(room=room_id):
        right = tallies[member.player_id]
        if right != Tally(member.wins, member.total, member.rounds):
            member.wins, member.total, member.rounds = right.wins, right.total, right.rounds
            yield member


def _tallies(room_id: int) -> defaultdict[int, Tally]:
    members = Member.objects.filter(room=room_id, player__banned=False)
    counted = set(members.values_list("player", flat=True))
    games = Game.objects.filter(deal__room=room_id, deal__closed=True, counts=True)
    rounds: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for deal_id, player_id, score in games.values_list("deal", "player", "score"):
        if player_id in counted:
            rounds[deal_id][player_id] = score

    tallies: defaultdict[int, Tally] = defaultdict(Tally)
    for scores in rounds.values():
        best = max(scores.values())
        for player_id, score in scores.items():
            tally = tallies[player_id]
            tally.rounds += 1
            tally.total += score
            if score == best and len(scores) > 1:
                tally.wins += 1
    return tallies
