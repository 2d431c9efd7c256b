"""Making a room, and coming and going."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.domain import throttle
from games.domain.players import locks
from games.domain.refusals import Barred, Conflict
from games.domain.rooms import closing, codes, owners, results, rights, schedule
from games.models import DiceKind, Game, Member, Player, Result, Room, RoomKind
from games.models.ids import new_code

MOST_MEMBERS = 100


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
    """A room with no round yet. The same `form_id` again gives the same room."""
    _refuse_if_banned(locks.lock_player(player.pk))
    code = codes.derived_from(player.tag, name, dice, kind, form_id) if form_id else new_code()
    made_already = Room.objects.filter(code=code, members__player=player, members__left=False).first()
    if made_already:
        return made_already
    throttle.spend("room", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    while Room.objects.filter(code=code).exists():
        code = new_code()
    room = Room(code=code, dice=dice, kind=kind)
    room.owner_starts = room.traits.owner_starts
    owners.set_name(room, name)
    room.save()
    room.members.create(player=player, is_owner=True, plays=room.traits.owner_plays)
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
def join(room: Room, player: Player, *, address: str = "") -> Member:
    """Whoever comes back has their results again."""
    _refuse_if_banned(locks.lock_player(player.pk))
    rights.lock(room)
    member = rights.member_of(room, player)
    rights.refuse_unless_open_to(room, is_member=member is not None)
    if member:
        return member
    if room.members.filter(left=False).count() >= MOST_MEMBERS:
        raise Conflict(_("This room is full: it takes %(count)d people.") % {"count": MOST_MEMBERS})
    throttle.spend("join", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    schedule.last_round(room)  # A season that ran out before this has no line for the newcomer.
    member, _is_new = room.members.update_or_create(
        player=player, defaults={"left": False, "joined_at": timezone.now()}
    )
    results.record_on_return(member)
    owners.replace_if_gone(room)
    return member


@transaction.atomic
def leave(room: Room, player: Player) -> None:
    """The player's games stay theirs, and one under way can still be finished."""
    rights.lock(room)
    let_go(room.members.filter(player=player))
    after_change(room)


@transaction.atomic
def remove(room: Room, owner: Player, tag: str) -> None:
    rights.act_as_owner(room, owner)
    let_go(room.members.filter(player__tag=tag))
    after_change(room)


def let_go(members: QuerySet[Member]) -> None:
    """A row stays only if it has a result, or may yet get one. Call `after_change` for its room."""
    for member in members:
        games = Game.objects.filter(player=member.player_id, deal__room=member.room_id)
        if member.results.exists() or member.season_places.exists() or games.exists():
            Member.objects.filter(pk=member.pk).update(left=True, is_owner=False, plays=True)
        else:
            member.delete()


def after_change(room: Room) -> None:
    """Call it with the room locked, when members have gone. A room lasts until the last one has."""
    last = schedule.last_round(room)
    if room.members.filter(left=False).exists():
        owners.replace_if_gone(room)
        closing.close_if_decided(last)
        return
    if last:
        closing.close_round(last)
    Result.objects.filter(round__room=room).delete()
    room.rounds.filter(games=None).delete()
    Room.objects.filter(pk=room.pk).delete()


def _refuse_if_banned(player: Player) -> None:
    if player.banned:
        raise Barred(_("A moderator has banned you, so you cannot make or join a room."))
