"""Who owns a room, and what its owner decides about it."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.domain import nicknames
from games.domain.names.folding import fold, name_hash
from games.domain.refusals import Moderated, NotFound
from games.domain.rooms import closing, member_names, rights, schedule, tallies
from games.models import Game, Member, Player, Result, Room, Status


def next_owner_of(room: Room) -> Member | None:
    """Returns who gets the room when its owner goes: the member who has been there longest.

    A class never passes to a pupil by itself, since its owner sees everyone's results.
    """
    if room.traits.depends_on_its_owner:
        return None
    return room.members.present().filter(is_owner=False).select_related("player").first()


def replace_if_gone(room: Room) -> None:
    """Gives the room its next owner if it has none. Call it with the room locked."""
    if not room.members.present().filter(is_owner=True).exists():
        successor = next_owner_of(room)
        if successor:
            _make_owner(room, successor)


@transaction.atomic
def hand_over(room: Room, tag: str) -> bool:
    """Makes that member the owner, and says whether that changed anything. The caller checks the right to."""
    rights.lock(room)
    member = rights.member_with_tag(room, tag)
    if member.is_owner:
        return False
    _make_owner(room, member)
    Room.objects.touch(room.pk)
    closing.decide_if_ready(schedule.last_round(room))
    return True


@transaction.atomic
def pass_on(room: Room, player: Player, tag: str) -> None:
    """Hands the room over, at its owner's request, to the member with this tag.

    If that member owns it already, the form was sent twice, so the sender need not be the owner any more.
    """
    rights.act_as_member(room, player)
    is_repeat = player.tag != tag and room.members.filter(is_owner=True, player__tag=tag).exists()
    if not is_repeat:
        rights.act_as_owner(room, player)
        hand_over(room, tag)


@transaction.atomic
def strike(room: Room, owner: Player, result_id: int, *, struck: bool) -> Result:
    """Takes a result's place away, or gives it back."""
    rights.act_as_owner(room, owner)
    last = schedule.last_round(room)
    result = Result.objects.filter(pk=result_id, round__room=room).select_related("round").first()
    if result is None:
        raise NotFound(_("This room has no such result."))
    result.struck = struck
    result.save(update_fields=["struck"])
    if result.round.closed:
        tallies.recount(room.pk)
    closing.decide_if_ready(last)
    return result


@transaction.atomic
def set_locked(room: Room, owner: Player, *, locked: bool) -> None:
    """Locks or unlocks the room.

    Once it is locked, only the owner may start rounds. That stays so when it is unlocked.
    """
    rights.act_as_owner(room, owner)
    room.owner_starts = room.owner_starts or locked
    room.locked = locked
    room.save(update_fields=["locked", "owner_starts"])


@transaction.atomic
def configure(
    room: Room,
    owner: Player,
    *,
    name: str | None = None,
    kind: str | None = None,
    dice: str | None = None,
    owner_starts: bool | None = None,
    plays: bool | None = None,
) -> None:
    """Changes the given settings. A new `kind` brings its defaults, and `dice` wait for a new round."""
    member = rights.act_as_owner(room, owner)
    if name is not None and name != room.public_name:
        if room.masked and name_hash(name) == name_hash(room.name):
            raise Moderated(_("A moderator has refused this name. Please choose another."))
        set_name(room, name)
    if kind is not None and kind != room.kind:
        room.kind = kind
        room.owner_starts = room.traits.owner_starts or room.locked
        room.minutes = room.traits.proposed_minutes
        member.plays = room.traits.owner_plays
        member_names.follow_the_kind(room)
    if dice is not None:
        room.dice = dice
    if owner_starts is not None:
        room.owner_starts = owner_starts
    if plays is not None:
        member.plays = plays
    room.save()
    Room.objects.touch(room.pk)  # Saving has put the earlier version back.
    _store_part(member)
    closing.decide_if_ready(schedule.last_round(room))


def set_name(room: Room, name: str) -> None:
    room.name = name
    room.folded_name = fold(name)
    room.name_is_doubtful = nicknames.is_doubtful(name)
    room.masked = False


def _make_owner(room: Room, member: Member) -> None:
    room.members.filter(is_owner=True).update(is_owner=False, plays=True)
    member.is_owner = True
    member.plays = room.traits.owner_plays
    _store_part(member)


def _store_part(owner: Member) -> None:
    """Saves who owns the room and whether they play. An owner whose game is under way does play."""
    under_way = Game.objects.filter(player=owner.player_id, deal__room=owner.room_id, status=Status.PLAYING)
    owner.plays = owner.plays or under_way.exists()
    owner.save(update_fields=["is_owner", "plays"])
