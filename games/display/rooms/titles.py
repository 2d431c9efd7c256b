"""What a room is called, and what an invitation to it says."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.display.names import isolated
from games.display.rooms.people import Person
from games.display.rooms.standings import Standings
from games.models import Room

MOST_NAMED = 3


class Invitation(NamedTuple):
    """What a member sends to a friend. The link's preview names the sender, and is in their language."""

    words: str
    path: str


def title_of(room: Room, people: list[Person], *, without_me: bool = False) -> str:
    """Returns the room's name. A class with none is called after its owner, and friends after each other."""
    if room.public_name or not people:
        return room.title
    if room.traits.has_projector:
        owner = next((person for person in people if person.is_owner), None)
        return _("%(name)s’s class") % {"name": isolated(owner.name)} if owner else room.title
    named = [person for person in people if not (without_me and person.is_mine)] or people
    return in_a_few_words([person.name for person in named])


def in_a_few_words(names: list[str]) -> str:
    names = [isolated(name) for name in names]
    if len(names) == 1:
        return names[0]
    if len(names) <= MOST_NAMED:
        return _("%(names)s and %(last)s") % {"names": ", ".join(names[:-1]), "last": names[-1]}
    named, others = names[: MOST_NAMED - 1], len(names) - MOST_NAMED + 1
    words = ngettext("%(names)s and %(count)d other", "%(names)s and %(count)d others", others)
    return words % {"names": ", ".join(named), "count": others}


def invitation(standings: Standings, sender: Person | None) -> Invitation:
    query = {"lang": get_language(), "from": sender.tag if sender else ""}
    return Invitation(challenge(standings, sender), reverse("room", args=[standings.room.code], query=query))


def challenge(standings: Standings, sender: Person | None) -> str:
    """Returns the words of an invitation, and of its preview in a chat. Those of a class name nobody."""
    if sender is None or standings.room.traits.has_projector:
        return _("An invitation to dice")
    is_open = standings.deal is not None and not standings.deal.closed
    points = standings.scores.get(sender.member_id) if is_open else None
    if points is None:
        return _("%(name)s challenges you to dice") % {"name": isolated(sender.name)}
    words = ngettext(
        "%(name)s challenges you to dice: can you beat %(points)d point?",
        "%(name)s challenges you to dice: can you beat %(points)d points?",
        points,
    )
    return words % {"name": isolated(sender.name), "points": points}
