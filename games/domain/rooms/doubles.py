"""Making two members of a room one: someone who has come back on another device, or two merged players."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from games.domain.refusals import NotFound, Refusal
from games.domain.rooms import membership, results, rights, schedule, tallies
from games.models import Game, Member, Player, Result, Room, SeasonPlace


class Pair(NamedTuple):
    old: Member
    new: Member
    is_clear: bool
    """Nobody else has the name, and the old member was here for a closed round, but has not played since."""


def pairs(room: Room) -> list[Pair]:
    """The members who may be one person. The owner is never the one to go."""
    by_name = defaultdict(list)
    for member in _named(room):
        by_name[_name_of(member)].append(member)
    groups = [group for group in by_name.values() if len(group) > 1]
    last_played = _last_played(room, [member for group in groups for member in group])
    last_closed = room.rounds.filter(closed=True).aggregate(at=Max("closes_at"))["at"] or room.created_at
    found = []
    for *earlier, new in groups:
        for old in earlier:
            has_played_since = last_played.get(old.player_id, new.joined_at) > new.joined_at
            is_clear = len(earlier) == 1 and old.joined_at <= last_closed and not has_played_since
            if not old.is_owner:
                found.append(Pair(old, new, is_clear))
    return found


def has_namesake(member: Member) -> bool:
    return _named(member.room).filter(player__folded_nickname=_name_of(member)).count() > 1


@transaction.atomic
def make_one(room: Room, owner: Player, stays: str, goes: str) -> None:
    """The two are given by their tags. Once one has gone, it does nothing."""
    rights.act_as_owner(room, owner)
    schedule.last_round(room)
    members = {member.player.tag: member for member in room.members.present() if member.player}
    if stays not in members:
        raise NotFound(_("That player is not a member of this room."))
    if goes not in members:
        return
    old, new = members[goes], members[stays]
    if old == new or _name_of(old) != _name_of(new):
        raise Refusal(_("Only two members with the same name can be made one."))
    if old.is_owner:
        raise Refusal(_("Hand the room over first. The new owner can then make the two of you one."))
    _replace(room, [(old, new)])


@transaction.atomic
def make_clear_pairs_one(room: Room, owner: Player) -> None:
    rights.act_as_owner(room, owner)
    schedule.last_round(room)
    _replace(room, [(pair.old, pair.new) for pair in pairs(room) if pair.is_clear])


def merge(source: Player, target: Player, set_aside: list[Game]) -> None:
    """Leaves the target one member in each room of either. Call it with their rooms locked.

    The results of the games that were `set_aside` lose their name.
    """
    both = Member.objects.filter(player__in=[source, target])
    unnamed = Result.objects.filter(game__in=set_aside, member__in=both)
    room_ids = {*source.memberships.values_list("room", flat=True)}
    for room_id in room_ids.union(unnamed.values_list("member__room", flat=True)):
        in_room = unnamed.filter(member__room=room_id)
        if in_room.exists():
            in_room.update(member=Member.objects.create(room_id=room_id, left=True))
        _merge_members(list(both.filter(room=room_id).order_by("left", "joined_at", "pk")), target)
        tallies.recount(room_id)


def _merge_members(members: list[Member], player: Player) -> None:
    """The first stays. It has the longer standing, and gains the other's part in the room."""
    kept, *others = members
    for other in others:
        _pass_results(other, kept, other.results.all())
        kept.is_owner = kept.is_owner or other.is_owner
        kept.plays = kept.plays or not other.left
        Member.objects.filter(pk=other.pk).update(player=None)
        membership.let_go(Member.objects.filter(pk=other.pk))
    kept.player = player
    kept.save(update_fields=["player", "is_owner", "plays"])
    results.record_on_return(kept)


def _replace(room: Room, old_and_new: list[tuple[Member, Member]]) -> None:
    for old, new in old_and_new:
        _pass_results(old, new, old.results.filter(round__closed=True))
    membership.let_go(room.members.filter(pk__in=[old.pk for old, _new in old_and_new]))
    tallies.recount(room.pk)
    membership.after_change(room)


def _pass_results(old: Member, new: Member, passing: QuerySet[Result]) -> None:
    """Wherever the new member has none. In an ended season the better of their places bears the name."""
    passing.exclude(round__in=new.results.values("round")).update(member=new)
    for place in old.season_places.all():
        held = SeasonPlace.objects.filter(season=place.season_id, member=new)
        if not held.filter(place__lte=place.place).exists():
            held.update(member=old)
            SeasonPlace.objects.filter(pk=place.pk).update(member=new)


def _named(room: Room) -> QuerySet[Member]:
    return room.members.present().filter(player__masked=False).select_related("player")


def _name_of(member: Member) -> str:
    """Without its case and accents."""
    return member.player.folded_nickname if member.player else ""


def _last_played(room: Room, members: list[Member]) -> dict[int | None, datetime]:
    """When the last round that each player played in closed, or will."""
    games = Game.objects.filter(player__in=[member.player_id for member in members], deal__room=room)
    return dict(games.values_list("player").annotate(Max("deal__closes_at")))
