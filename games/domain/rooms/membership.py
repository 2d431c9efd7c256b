"""Making a room, coming and going, and what its owner decides. Its rounds are in `rounds`."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.domain import deals, histories, nicknames, throttle
from games.domain.names import folding
from games.domain.players import locks
from games.domain.refusals import Barred, Conflict, Forbidden, Moderated
from games.domain.rooms import codes, tallies
from games.models import DiceKind, Game, Member, Player, Room
from games.models.ids import new_code

MOST_MEMBERS = 100


def members_of(room: Room) -> QuerySet[Member]:
    """In the order of joining, so the owner is first. A banned player is no member while the ban lasts."""
    return room.members.filter(player__banned=False).order_by("pk")


def member_of(room: Room, player: Player | None) -> Member | None:
    return members_of(room).filter(player=player).first() if player else None


def is_owner(member: Member) -> bool:
    return members_of(member.room).first() == member


@transaction.atomic
def create(
    player: Player, name: str = "", dice: str = DiceKind.SAME, *, address: str = "", form_id: str = ""
) -> Room:
    """A room with no round yet. The same `form_id` again gives the same room."""
    _refuse_if_banned(locks.lock_player(player.pk))
    code = codes.derived_from(player.tag, name, dice, form_id) if form_id else new_code()
    made_already = Room.objects.filter(code=code, members__player=player).first()
    if made_already:
        return made_already
    throttle.spend("room", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    while Room.objects.filter(code=code).exists():
        code = new_code()
    room = Room(code=code, dice=dice)
    _set_name(room, name)
    room.save()
    room.members.create(player=player, plays=False)  # Until their first game, they may only be running it.
    return room


def reserve_for_joining(room: Room, candidates: list[Player]) -> None:
    """Locks all that a join by one of these players can touch, in the right order.

    A join under a new name also touches the player's other rooms. Without this, two players who join each
    other's rooms could deadlock.
    """
    ids = sorted(player.pk for player in candidates)
    for player_id in ids:
        locks.lock_player(player_id)
    others = Member.objects.filter(player__in=ids).values_list("room", flat=True)
    list(Room.objects.filter(pk__in=[room.pk, *others]).order_by("pk").select_for_update(no_key=True))


def expect_to_play(room: Room, present: list[Player]) -> None:
    """An owner who adds players on their own device is at the same table, and is waited for."""
    room.members.filter(player__in=present).update(plays=True)


@transaction.atomic
def join(room: Room, player: Player, *, address: str = "") -> Member:
    """Whoever comes back finds their games and their points as they left them."""
    _refuse_if_banned(locks.lock_player(player.pk))
    lock(room)
    refuse_if_shut(room)
    member = member_of(room, player)
    if member:
        return member
    if room.locked:
        raise Forbidden(_("This room is locked. Ask its owner to unlock it."))
    if room.members.count() >= MOST_MEMBERS:
        raise Conflict(_("This room is full: it takes %(count)d people.") % {"count": MOST_MEMBERS})
    throttle.spend("join", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    member = room.members.create(player=player)
    if Game.objects.filter(player=player, deal__room=room).exists():
        tallies.recount(room.pk)
    return member


@transaction.atomic
def leave(room: Room, player: Player) -> None:
    """The player's games stay theirs, and one under way can still be finished."""
    lock(room)
    room.members.filter(player=player).delete()
    histories.after_members_changed(room.pk)


@transaction.atomic
def remove(room: Room, owner: Player, tag: str) -> None:
    act_as_owner(room, owner)
    room.members.filter(player__tag=tag).delete()
    histories.after_members_changed(room.pk)


@transaction.atomic
def set_locked(room: Room, owner: Player, *, locked: bool) -> None:
    """Locking also keeps the starting of rounds to the owner. Unlocking leaves that as it is."""
    act_as_owner(room, owner)
    room.owner_starts = room.owner_starts or locked
    room.locked = locked
    room.save(update_fields=["locked", "owner_starts"])


@transaction.atomic
def configure(
    room: Room,
    owner: Player,
    *,
    name: str | None = None,
    dice: str | None = None,
    owner_starts: bool | None = None,
    plays: bool | None = None,
) -> None:
    """Changes what is given. New `dice` are for the next round: an open one keeps its own."""
    member = act_as_owner(room, owner)
    if name is not None and name != room.public_name:
        if room.masked and folding.name_hash(name) == folding.name_hash(room.name):
            raise Moderated(_("A moderator has refused this name. Please choose another."))
        _set_name(room, name)
    if dice is not None:
        room.dice = dice
    if owner_starts is not None:
        room.owner_starts = owner_starts
    room.save()
    if plays is not None:
        room.members.filter(pk=member.pk).update(plays=plays)


def lock(room: Room) -> None:
    """Brings the room up to date and reserves it until the transaction ends. Raises `DoesNotExist`."""
    deals.touch_room(room.pk)
    room.refresh_from_db()


def act_as_member(room: Room, player: Player) -> Member:
    """Locks the room, and raises a `Refusal` unless the player may act in it."""
    lock(room)
    refuse_if_shut(room)
    member = member_of(room, player)
    if member is None:
        raise Forbidden(_("Only a member of this room can do that."))
    return member


def act_as_owner(room: Room, player: Player) -> Member:
    member = act_as_member(room, player)
    if not is_owner(member):
        raise Forbidden(_("Only the room’s owner can do that."))
    return member


def refuse_if_shut(room: Room) -> None:
    if room.shut:
        raise Barred(_("A moderator has shut this room."))


def _refuse_if_banned(player: Player) -> None:
    if player.banned:
        raise Barred(_("A moderator has banned you, so you cannot make or join a room."))


def _set_name(room: Room, name: str) -> None:
    room.name = name
    room.folded_name = folding.fold(name)
    room.name_is_doubtful = nicknames.is_doubtful(name)
    room.masked = False
