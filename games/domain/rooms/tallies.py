"""Each member's wins, points and rounds, over the closed rounds.

They are stored, so that a room's page costs the same after any number of rounds. Change them only with the
room locked.
"""

from collections.abc import Iterator

from games.domain.rooms.results import scores_by_round
from games.models import Deal, Member, Result
from games.rules import results

FIELDS = ["wins", "total", "rounds", "shared_wins"]


def add(closed_round: Deal) -> None:
    gains = results.tallies(scores_by_round(closed_round.results.all()).values())
    members = list(Member.objects.filter(pk__in=gains))
    for member in members:
        member.tally += gains[member.pk]
    _store(members)


def recount(room_id: int) -> None:
    """Counts a room's tally anew, after a closed round's results were struck or changed hands."""
    _store(list(miscounted(room_id)))


def miscounted(room_id: int) -> Iterator[Member]:
    """Yields the members whose stored tally is wrong, each with the right one in its place, unsaved."""
    closed = Result.objects.filter(round__room=room_id, round__closed=True)
    right = results.tallies(scores_by_round(closed).values())
    for member in Member.objects.filter(room=room_id):
        if member.tally != right[member.pk]:
            member.tally = right[member.pk]
            yield member


def _store(members: list[Member]) -> None:
    """Saves the tallies with an upsert, which for a class is several times quicker than `bulk_update`."""
    Member.objects.bulk_create(members, update_conflicts=True, unique_fields=["pk"], update_fields=FIELDS)
