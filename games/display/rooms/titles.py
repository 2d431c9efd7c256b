"""What a room is called, and what an invitation to it says."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.names import isolated
from games.display.rooms.standings import Person, Standings
from games.models import Room

MOST_NAMED = 3


def title_of(room: Room, people: list[Person], *, leaving_out: Person | None = None) -> str:
    """A room with no name is called after its people."""
    if room.public_name or not people:
        return room.title
    if room.traits.is_around_a_screen:
        owner = next((person for person in people if person.is_owner), people[0])
        return _("%(name)s’s class") % {"name": isolated(owner.name)}
    return in_a_few_words([person.name for person in people if person is not leaving_out] or [people[0].name])


def in_a_few_words(names: list[str]) -> str:
    names = [isolated(name) for name in names]
    if len(names) == 1:
        return names[0]
    if len(names) <= MOST_NAMED:
        return _("%(names)s and %(last)s") % {"names": ", ".join(names[:-1]), "last": names[-1]}
    named, others = names[: MOST_NAMED - 1], len(names) - MOST_NAMED + 1
    words = ngettext("%(names)s and %(count)d other", "%(names)s and %(count)d others", others)
    return words % {"names": ", ".join(named), "count": others}


def challenge(room: Room, standings: Standings, sender: Person | None) -> str:
    """For the message and for its preview in a chat. A class's names nobody."""
    if sender is None or room.traits.is_around_a_screen:
        return _("An invitation to dice")
    points = None if standings.is_closed else standings.scores.get(sender.member_id)
    if points is None:
        return _("%(name)s challenges you to dice") % {"name": isolated(sender.name)}
    words = ngettext(
        "%(name)s challenges you to dice: can you beat %(points)d point?",
        "%(name)s challenges you to dice: can you beat %(points)d points?",
        points,
    )
    return words % {"name": isolated(sender.name), "points": points}
