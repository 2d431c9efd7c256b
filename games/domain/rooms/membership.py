"""Making a room, and joining one. Leaving it is in `going`."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.domain import throttle
from games.domain.names.namesakes import namesakes
from games.domain.players import locks
from games.domain.refusals import Barred, Conflict, Forbidden
from games.domain.rooms import attendance, codes, member_names, owners, results, rights, schedule
from games.models import DiceKind, Member, Player, Room, RoomKind
from games.models.ids import new_code

MOST_MEMBERS = 100


class NameIsTaken(Conflict):
    """The joiner has a member's name, and must say whether they are that member on another device."""

    def __init__(self, bearers: list[Member]) -> None:
        super().__init__(_("Someone in this room already has this name. Is that you, on another device?"))
        self.bearers = bearers
        self.look_alike = bool(namesakes(member.shown_name for member in bearers))


@transaction.atomic
def create(
    player: Player,
    name: str = "",
    dice: str = DiceKind.SAME,
    kind: str = RoomKind.FRIENDS,
    *,
    address: str = "",
    form_id: str = "",
) -> Room:
    """Makes a room that has no round yet. The same `form_id` again gives the same room."""
    player = locks.lock_player(player.pk)
    _refuse_if_banned(player)
    code = codes.derived_from(player.tag, name, dice, kind, form_id) if form_id else new_code()
    made_already = Room.objects.filter(code=code, members__player=player, members__left=False).first()
    if made_already:
        return made_already
    throttle.spend("room", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    while Room.objects.filter(code=code).exists():
        code = new_code()
    room = Room(code=code, dice=dice, kind=kind)
    room.owner_starts = room.traits.owner_starts
    room.minutes = room.traits.proposed_minutes
    owners.set_name(room, name)
    room.save()
    _let_in(Member(room=room, player=player, is_owner=True, plays=room.traits.owner_plays), player)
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


@transaction.atomic
def join(
    room: Room, player: Player, *, returning: bool | None = None, was: str = "", address: str = ""
) -> Member:
    """Makes the player a member. Whoever comes back has their results again, and in a class their name.

    If a member has the player's name, this raises `NameIsTaken` unless `returning` answers its question.
    Answering yes claims that member. Where several have the name, `was` is the tag of the one who is meant.
    """
    player = locks.lock_player(player.pk)
    _refuse_if_banned(player)
    rights.lock(room)
    member = room.members.filter(player=player).first() or Member(room=room, player=player, left=True)
    if member.removed:
        raise Forbidden(_("The owner has removed you from this room. Only they can let you back."))
    rights.refuse_unless_open_to(room, is_member=not member.left)
    if not member.left:
        attendance.note_here(member)
        return member
    _refuse_if_full(room)
    bearers = [] if member.name else member_names.bearers_of(room, player.nickname)
    if bearers and returning is None:
        raise NameIsTaken(bearers)
    throttle.spend("join", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    schedule.last_round(room)  # A season that ran out before this has no line for the newcomer.
    if bearers and returning:
        _claim(member, next((old for old in bearers if old.player and old.player.tag == was), bearers[0]))
    _let_in(member, player)
    results.record_on_return(member)
    owners.replace_if_gone(room)
    rights.announce_progress(room)
    return member


@transaction.atomic
def readmit(room: Room, owner: Player, tag: str) -> None:
    """Lets a removed member join again. A result that their removal struck stays struck.

    Nobody can join a locked room, so there they are a member again at once.
    """
    rights.act_as_owner(room, owner)
    member = room.members.filter(player__tag=tag).first()
    if member is None or member.player is None:
        raise rights.NoSuchMember
    if not member.removed:
        return
    member.removed = False
    if room.locked:
        _refuse_if_full(room)
        _let_in(member, member.player)
        member.here_until = None
    member.save()


def _refuse_if_full(room: Room) -> None:
    if room.members.filter(left=False).count() >= MOST_MEMBERS:
        raise Conflict(_("This room is full: it takes %(count)d people.") % {"count": MOST_MEMBERS})


def _claim(new: Member, old: Member) -> None:
    """Records the claim. The old member is not here any more, unless their own page answers that they are."""
    new.claims = old
    Member.objects.filter(pk=old.pk).update(here_until=None)
    Room.objects.touch(old.room_id)


def _let_in(member: Member, player: Player) -> None:
    member.left = False
    member.joined_at = timezone.now()
    member.here_until = attendance.end_of_a_stay_from_now()
    if member.room.traits.keeps_register:
        member_names.give_name(member, player)
    member.save()


def _refuse_if_banned(player: Player) -> None:
    if player.banned:
        raise Barred(_("A moderator has banned you, so you cannot make or join a room."))
