"""A room's members, as its pages name them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.domain.names.namesakes import namesakes
from games.models import Member, Player
from games.models.rooms import is_still_here, name_in_room
from games.rules.results import Tally

LONGEST_USUAL_WORD = 14


@dataclass(slots=True, eq=False)
class Person:
    member_id: int
    player_id: int
    tag: str
    name: str
    is_owner: bool
    plays: bool
    is_removed: bool
    here_until: datetime | None
    claims: int | None
    """The id of the member whom they say they were."""
    tally: Tally
    """Their tally of the closed rounds."""
    is_mine: bool
    """Whether this is one of the players of the visitor's browser."""
    has_namesake: bool = False

    @property
    def label(self) -> str:
        """Their name, with their tag if another member's name looks the same."""
        return f"{self.name} #{self.tag}" if self.has_namesake else self.name

    @property
    def is_here(self) -> bool:
        return is_still_here(self.here_until)

    @property
    def has_long_word(self) -> bool:
        """Whether the name may have to be broken inside a word, which a wall avoids for any other."""
        return any(len(word) > LONGEST_USUAL_WORD for word in self.name.split())


def label_of(person: Person | None) -> str:
    return person.label if person else _("a former member")


def people_by_room(members: QuerySet[Member], visitors: Collection[Player]) -> defaultdict[int, list[Person]]:
    """Returns these members by their room's id, in one query. It makes no models, as every poll may ask."""
    visitor_ids = {player.pk for player in visitors}
    people = defaultdict(list)
    for row in members.values_list(
        *("room", "pk", "player", "player__tag", "is_owner", "plays", "removed", "here_until", "claims"),
        *("name", "number", "masked", "player__nickname", "player__masked"),
        *("wins", "total", "rounds", "shared_wins"),
    ):
        room_id, pk, player_id, tag, is_owner, plays, is_removed, here_until, claims = row[:9]
        name, tally, is_mine = name_in_room(*row[9:14]), Tally(*row[14:]), player_id in visitor_ids
        person = Person(
            pk, player_id, tag, name, is_owner, plays, is_removed, here_until, claims, tally, is_mine
        )
        people[room_id].append(person)
    for in_room in people.values():
        alike = namesakes(person.name for person in in_room)
        for person in in_room:
            person.has_namesake = person.name in alike
    return people
