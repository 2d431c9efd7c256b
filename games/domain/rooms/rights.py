"""Who may act in a room. Each action asks here first, which also locks the room."""

from django.utils.translation import gettext as _

from games.domain.refusals import Barred, Forbidden
from games.models import Member, Player, Room


def member_of(room: Room, player: Player | None) -> Member | None:
    return room.members.present().filter(player=player).first() if player else None


def lock(room: Room) -> None:
    """Brings the room up to date and reserves it until the transaction ends. Raises `DoesNotExist`."""
    Room.objects.touch(room.pk)
    room.refresh_from_db()


def act_as_member(room: Room, player: Player) -> Member:
    lock(room)
    refuse_if_shut(room)
    member = member_of(room, player)
    if member is None:
        raise NotAMember
    return member


def act_as_owner(room: Room, player: Player) -> Member:
    member = act_as_member(room, player)
    if not member.is_owner:
        raise Forbidden(_("Only the room’s owner can do that."))
    return member


def refuse_if_shut(room: Room) -> None:
    if room.shut:
        raise Barred(_("A moderator has shut this room."))


def refuse_unless_open_to(room: Room, *, is_member: bool) -> None:
    """For looking and for joining."""
    refuse_if_shut(room)
    if room.locked and not is_member:
        raise Forbidden(_("This room is locked. Ask its owner to unlock it."))


class NotAMember(Forbidden):
    def __init__(self) -> None:
        super().__init__(_("Only a member of this room can do that."))
