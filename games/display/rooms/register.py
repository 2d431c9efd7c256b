"""The owner's list of a room's members. In a class it is the register, and says who is learning."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from games.display.rooms.people import Person, people_by_room
from games.display.rooms.visit import Visit
from games.domain.names.folding import fold
from games.domain.rooms import doubles
from games.models import Result

ROUNDS_COMPARED = 3


class ShownClaim(NamedTuple):
    new: Person
    old: Person
    is_clear: bool
    is_contested: bool


class RegisterLine(NamedTuple):
    person: Person
    claims: Person | None
    points: list[int]
    losses: list[float]
    """What their decisions lost in each round. Both lists hold only finished results that are not struck."""

    @property
    def average(self) -> float | None:
        return fmean(self.points) if self.points else None

    @property
    def lost_at_first(self) -> float | None:
        return fmean(self.losses[:ROUNDS_COMPARED]) if self.losses else None

    @property
    def lost_lately(self) -> float | None:
        """What the pupil's mistakes cost in a game, on average, in their latest three rounds.

        It is None until they have played more than three.
        """
        return fmean(self.losses[-ROUNDS_COMPARED:]) if len(self.losses) > ROUNDS_COMPARED else None


def claims_of(visit: Visit) -> list[ShownClaim]:
    """Returns the claims that wait for the owner. Any other visitor gets none."""
    if not (visit.holds_owner and any(person.claims for person in visit.people)):
        return []
    people = visit.round.standings.by_member
    return [
        ShownClaim(people[claim.new.pk], people[claim.old.pk], claim.is_clear, claim.is_contested)
        for claim in doubles.claims_in(visit.room)
        if claim.new.pk in people and claim.old.pk in people  # One of them may have joined this very moment.
    ]


@dataclass
class Register:
    visit: Visit

    @cached_property
    def people(self) -> list[Person]:
        """All but the owner, by name. Those who were removed come last."""
        room = self.visit.room
        members = room.members.filter(Q(left=False) | Q(removed=True), player__banned=False).order_by("pk")
        everyone = people_by_room(members, self.visit.players)[room.pk]
        others = [person for person in everyone if not person.is_owner]
        return sorted(others, key=lambda person: (person.is_removed, fold(person.name)))

    @property
    def drawn_at(self) -> datetime:
        """The moment that the register shows. It is printed, since the page does not update itself."""
        return timezone.localtime()

    @property
    def present(self) -> list[Person]:
        return [person for person in self.people if not person.is_removed]

    @property
    def could_hand_over(self) -> list[Person]:
        """Those who can be the old one of two members. In a class that includes pupils who have left."""
        room = self.visit.room
        left = room.members.filter(left=True, removed=False, player__banned=False, rounds__gt=0)
        return self.present + people_by_room(left.exclude(name="").order_by("pk"), [])[room.pk]

    @property
    def here(self) -> int:
        return sum(person.is_here for person in self.present)

    @cached_property
    def claims(self) -> list[ShownClaim]:
        return claims_of(self.visit)

    @property
    def clear_claims(self) -> list[ShownClaim]:
        return [claim for claim in self.claims if claim.is_clear]

    @property
    def lines(self) -> list[RegisterLine]:
        counted = Result.objects.filter(round__room=self.visit.room, finished=True, struck=False)
        points, losses = defaultdict(list), defaultdict(list)
        for member, score, lost in counted.order_by("round__number").values_list("member", "points", "lost"):
            points[member].append(score)
            losses[member].append(lost)
        claimed = {claim.new.member_id: claim.old for claim in self.claims}
        return [
            RegisterLine(each, claimed.get(each.member_id), points[each.member_id], losses[each.member_id])
            for each in self.people
        ]
