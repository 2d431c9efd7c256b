"""Who may act in a room. Each action asks here first, which also locks the room."""

from django.utils.translation import gettext as _

from games.domain.refusals import Barred, Forbidden, NotFound
from games.models import Member, Player, Room


class NotAMember(Forbidden):
    def __init__(self) -> None:
        super().__init__(_("Only a member of this room can do that."))


class NotTheOwner(Forbidden):
    def __init__(self) -> None:
        super().__init__(_("Only the room’s owner can do that."))


class NoSuchMember(NotFound):
    def __init__(self) -> None:
        super().__init__(_("That player is not a member of this room."))


def member_of(room: Room, player: Player) -> Member | None:
    return room.members.present().filter(player=player).first()


def member_with_tag(room: Room, tag: str) -> Member:
    """Returns the present member whose player has this tag, or raises `NoSuchMember`."""
    member = room.members.present().filter(player__tag=tag).select_related("player").first()
    if member is None:
        raise NoSuchMember
    return member


def lock(room: Room) -> None:
    """Brings the room up to date and reserves it until the transaction ends. Raises `DoesNotExist`."""
    room.refresh_from_db(from_queryset=Room.objects.select_for_update(no_key=True))


def announce_progress(room: Room) -> None:
    """Tells a room of friends that someone has come or has played.

    A pupil's page does not show that, and a class's wall is drawn anew on every poll.
    """
    if not room.traits.has_projector:
        Room.objects.touch(room.pk)


def act_as_member(room: Room, player: Player) -> Member:
    """Locks the room and returns the player's member, or raises a `Refusal`."""
    lock(room)
    refuse_if_shut(room)
    member = member_of(room, player)
    if member is None:
        raise NotAMember
    return member


def act_as_owner(room: Room, player: Player) -> Member:
    """Locks the room and returns its owner, or raises a `Refusal`. Whatever an owner does is news."""
    member = act_as_member(room, player)
    if not member.is_owner:
        raise NotTheOwner
    Room.objects.touch(room.pk)
    return member


def refuse_unless_owner(room: Room, player: Player) -> None:
    """Raises `NotTheOwner`, and locks nothing. Call it before a question that is only for the owner."""
    if not room.members.present().filter(player=player, is_owner=True).exists():
        raise NotTheOwner


def refuse_if_shut(room: Room) -> None:
    if room.shut:
        raise Barred(_("A moderator has shut this room."))


def refuse_unless_open_to(room: Room, *, is_member: bool) -> None:
    """Raises a `Refusal` if the visitor may neither look into the room nor join it."""
    refuse_if_shut(room)
    if room.locked and not is_member:
        raise Forbidden(_("This room is locked. Ask its owner to unlock it."))
