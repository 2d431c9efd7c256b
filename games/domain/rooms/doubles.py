"""Making two members of a room one: someone who has come back on another device, or two merged players."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.domain import deals
from games.domain.refusals import Refusal, Unconfirmed
from games.domain.rooms import going, member_names, results, rights, schedule, season_tables, tallies
from games.models import Game, Member, Player, Result, Room, SeasonPlace, Status
from games.rules.position import ROLLS


class Claim(NamedTuple):
    """A new member says that they are an old one."""

    new: Member
    old: Member
    is_contested: bool
    """Whether another member claims the same old one."""

    @property
    def is_clear(self) -> bool:
        """Whether the one press that confirms all claims takes this one."""
        return not (self.is_contested or self.old.is_here or self.old.is_owner)


def claims_in(room: Room) -> list[Claim]:
    """Returns the claims that wait for the owner, the oldest first."""
    waiting = room.members.present().filter(claims__player__banned=False)
    pairs = [(new, new.claims) for new in waiting.select_related("player", "claims__player") if new.claims]
    claimed = [old for _new, old in pairs]
    return [Claim(new, old, is_contested=claimed.count(old) > 1) for new, old in pairs]


@transaction.atomic
def confirm_clear_claims(room: Room, owner: Player, listed: list[str] | None = None) -> None:
    """Confirms each clear claim. With `listed`, only those of the members whose tags the page listed."""
    rights.act_as_owner(room, owner)
    schedule.last_round(room)
    for claim in claims_in(room):
        if claim.is_clear and claim.new.player and (listed is None or claim.new.player.tag in listed):
            # If a pupil changed phones twice, an earlier claim of this loop has changed the old member.
            old = Member.objects.filter(claimants=claim.new).first()
            if old:
                _replace(room, old, claim.new)
    _finish(room)


@transaction.atomic
def refuse_claim(room: Room, owner: Player, tag: str) -> None:
    rights.act_as_owner(room, owner)
    Member.objects.filter(pk=rights.member_with_tag(room, tag).pk).update(claims=None)


@transaction.atomic
def make_one(room: Room, owner: Player, stays: str, goes: str, *, confirmed: bool = False) -> None:
    """Makes the two members with these tags one. The one who goes may have left. A repeat changes nothing."""
    rights.act_as_owner(room, owner)
    schedule.last_round(room)
    new = rights.member_with_tag(room, stays)
    old = room.members.filter(player__tag=goes, player__banned=False).first()
    if old is None:
        if Player.objects.filter(tag=goes).exists():  # The first try has left nothing of the old member.
            return
        raise rights.NoSuchMember
    if old.removed:
        raise Refusal(_("You have removed that member. Let them back first."))
    if old == new:
        raise Refusal(_("Choose two different members."))
    if old.is_owner:
        raise Refusal(_("Hand the room over first. The new owner can then make the two of you one."))
    if not confirmed and _games_by_round(old).keys() & _games_by_round(new).keys():
        message = _(
            "%(old)s and %(new)s have both played in the same round, so they may be two people. "
            "In each such round the game that got further will count, and the other will be ended and struck."
        )
        names = {"old": _name_and_tag(old), "new": _name_and_tag(new)}
        raise Unconfirmed(message % names, question=_("Are they one person?"), answer=_("Make them one"))
    _replace(room, old, new)
    _finish(room)


def _name_and_tag(member: Member) -> str:
    return f"\N{FIRST STRONG ISOLATE}{member.shown_name}\N{POP DIRECTIONAL ISOLATE} ({member.player})"


class Attempt(NamedTuple):
    """What a member has in one round: a result, or a game that is still under way."""

    game: Game | None
    """It is None if the game's player has deleted their data."""
    result_id: int | None

    @property
    def how_far_behind(self) -> tuple[int] | tuple[int, datetime, int]:
        return deals.how_far_behind(self.game) if self.game else (ROLLS,)


def _games_by_round(member: Member) -> dict[int | None, Attempt]:
    running = Game.objects.filter(player=member.player_id, deal__room=member.room_id, status=Status.PLAYING)
    attempts: dict[int | None, Attempt] = {game.deal_id: Attempt(game, None) for game in running}
    for result in member.results.select_related("game"):
        attempts[result.round_id] = Attempt(result.game, result.pk)
    return attempts


def _replace(room: Room, old: Member, new: Member) -> None:
    """Gives the old member's results to the new one, and in a class their name. The old member goes.

    Where both have played in one round, the game that got further counts. The other is ended and struck.
    """
    olds, news = _games_by_round(old), _games_by_round(new)
    losers = [max(olds[key], news[key], key=lambda each: each.how_far_behind) for key in olds.keys() & news]
    lost_games = [loser.game for loser in losers if loser.game]
    going.end_games_of(room, room.members.filter(pk=old.pk))
    for game in lost_games:
        if game.is_open and game.deal:
            results.cut_short(game.deal, Game.objects.filter(pk=game.pk))
    lost = Result.objects.filter(Q(game__in=lost_games) | Q(pk__in=[loser.result_id for loser in losers]))
    lost.update(struck=True)
    _take_the_name_from(lost, room.pk)
    in_both = list(room.seasons.filter(places__member=old).filter(places__member=new))
    _pass_results(old, new)
    for season in in_both:
        season_tables.work_out_again(season, without=old)

    changes = {field: getattr(old, field) for field in member_names.NO_NAME if old.name}
    if new.claims_id == old.pk and old.claims_id != new.pk:
        changes["claims"] = old.claims_id
    if changes:
        Member.objects.filter(pk=new.pk).update(**changes)
    Member.objects.filter(pk=old.pk).update(**member_names.NO_NAME)
    going.let_go(room, room.members.filter(pk=old.pk))


def _finish(room: Room) -> None:
    tallies.recount(room.pk)
    going.after_change(room)


def carry_removals(source: Player, target: Player) -> None:
    """Before two players are merged, removes each from the rooms that have removed the other.

    An owner who had removed their own second player keeps their room.
    """
    both = Member.objects.filter(player__in=[source, target])
    for room in Room.objects.filter(pk__in=both.filter(removed=True).values("room")):
        if not both.filter(room=room, is_owner=True).exists():
            going.put_out(room, both.filter(room=room, removed=False))


def merge(source: Player, target: Player, set_aside: list[Game]) -> None:
    """Leaves the target one member in each room of either player. Call it with their rooms locked.

    The results of the games that were `set_aside` keep their places, and lose their name.
    """
    both = Member.objects.filter(player__in=[source, target])
    unnamed = Result.objects.filter(game__in=set_aside, member__in=both)
    room_ids = {*source.memberships.values_list("room", flat=True)}
    for room_id in room_ids.union(unnamed.values_list("member__room", flat=True)):
        _take_the_name_from(unnamed.filter(member__room=room_id), room_id)
        _merge_members(list(both.filter(room=room_id).order_by("left", "joined_at", "pk")), target)
        tallies.recount(room_id)


def _merge_members(members: list[Member], player: Player) -> None:
    """Keeps the first of the members, who has been there longer, and gives them the other's part."""
    kept, *others = members
    # A pupil must not get a new name by joining as a second player and merging the two.
    first = min(members, key=lambda member: (not member.name, member.pk))
    name = {field: getattr(first, field) for field in member_names.NO_NAME}
    for other in others:
        _pass_results(other, kept)
        kept.is_owner = kept.is_owner or other.is_owner
        kept.plays = kept.plays or not other.left
        kept.here_until = max(filter(None, [kept.here_until, other.here_until]), default=None)
        Member.objects.filter(pk=other.pk).update(player=None, removed=False, **member_names.NO_NAME)
        going.let_go(kept.room, Member.objects.filter(pk=other.pk))
    kept.player = player
    kept.save(update_fields=["player", "is_owner", "plays", "here_until"])
    Member.objects.filter(pk=kept.pk).update(**name)
    results.record_on_return(kept)


def _take_the_name_from(stored: QuerySet[Result], room_id: int) -> None:
    """Moves these results to a member who is nobody. They must be of different rounds."""
    if stored.exists():
        stored.update(member=Member.objects.create(room_id=room_id, left=True))


def _pass_results(old: Member, new: Member) -> None:
    """Gives the old member's results to the new one, in the rounds where the new one has no result.

    In the table of an ended season, the better of their two places gets the new member's name.
    """
    old.results.exclude(round__in=new.results.values("round")).update(member=new)
    for place in old.season_places.all():
        held = SeasonPlace.objects.filter(season=place.season_id, member=new)
        if not held.filter(place__lte=place.place).exists():
            held.update(member=old)
            SeasonPlace.objects.filter(pk=place.pk).update(member=new)
