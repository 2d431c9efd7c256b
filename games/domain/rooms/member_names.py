"""What a room calls its members.

In a class a name belongs to the room: it is the pupil's nickname when they join, and afterwards only the
owner changes it. Among friends a member has no name of their own, and goes by their player's nickname.
"""

from collections.abc import Iterable
from itertools import count

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.domain.names.folding import fold, name_hash
from games.domain.refusals import Conflict, Refusal
from games.domain.rooms import rights
from games.models import Member, Player, Room
from games.models.rooms import numbered

NO_NAME = {"name": "", "folded_name": "", "number": None, "masked": False}


def bearers_of(room: Room, name: str) -> list[Member]:
    """Returns the present members who are called this, apart from case and accents.

    If there is one, they come first, and are followed by those who have the same name with a number.
    """
    folded = fold(name)
    present = room.members.present().select_related("player")
    if not room.traits.keeps_register:
        return list(present.filter(player__folded_nickname=folded, player__masked=False))
    similar = list(_with_a_name_like(present, name))
    exact = [member for member in similar if fold(member.shown_name) == folded]
    with_a_number = [member for member in similar if member.number and member.folded_name == folded]
    return exact + with_a_number if exact else []


def give_name(member: Member, player: Player) -> None:
    """Gives someone who is joining a class their name there. Call it with the room locked, and then save.

    A name is kept for whoever has left, so a newcomer with the same one gets a number.
    """
    if not member.name:
        member.name, member.masked = player.nickname, player.masked
    others = _with_a_name_like(member.room.members.exclude(pk=member.pk), member.name)
    taken = {fold(numbered(other.name, other.number)): other for other in others}
    bearer = taken.get(fold(numbered(member.name, member.number)))
    if bearer:
        if bearer.number and not member.number:  # Someone who types "Jakub 2" becomes "Jakub 3".
            member.name = bearer.name
        member.number = next(free for free in count(2) if fold(numbered(member.name, free)) not in taken)
    member.folded_name = fold(member.name)


def follow_the_kind(room: Room) -> None:
    """Names all members anew, after the room has become a class or has stopped being one."""
    room.members.update(**NO_NAME)
    if not room.traits.keeps_register:
        return
    for member in room.members.select_related("player").order_by("left", "joined_at", "pk"):
        if member.player:
            give_name(member, member.player)
            member.save(update_fields=list(NO_NAME))


@transaction.atomic
def rename(room: Room, owner: Player, tag: str, name: str) -> None:
    """Gives a member of a class a name that `nicknames.clean` has passed."""
    rights.act_as_owner(room, owner)
    if not room.traits.keeps_register:
        raise Conflict(_("Among friends, everyone chooses their own name."))
    member = rights.member_with_tag(room, tag)
    in_register = room.members.filter(Q(left=False) | Q(removed=True)).exclude(pk=member.pk)
    if any(fold(other.shown_name) == fold(name) for other in _with_a_name_like(in_register, name)):
        raise Refusal(_("Another member of this class has that name. Add a surname or an initial."))
    if name != member.shown_name:
        Member.objects.filter(pk=member.pk).update(**NO_NAME | {"name": name, "folded_name": fold(name)})


def in_classes(players: Iterable[int], *, masked: bool) -> list[tuple[int, str]]:
    """Returns these players' masked or unmasked names in classes, each after its player's id."""
    members = Member.objects.filter(player__in=players, masked=masked).exclude(name="")
    return list(members.values_list("player", "name"))


def set_masked(player: Player, hashed: str, masked: bool) -> bool:
    """Masks or unmasks the player's names in classes that have this hash. Returns whether any changed."""
    candidates = player.memberships.exclude(name="").exclude(masked=masked)
    members = [member for member in candidates if name_hash(member.name) == hashed]
    Room.objects.touch(*(member.room_id for member in members))
    return Member.objects.filter(pk__in=[member.pk for member in members]).update(masked=masked) > 0


def _with_a_name_like(members: QuerySet[Member], name: str) -> QuerySet[Member]:
    """Narrows the members down to those whose name could be this one, with or without a number."""
    return members.exclude(name="").filter(folded_name__startswith=fold(name).rstrip("0123456789 "))
