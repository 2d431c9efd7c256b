"""Who is here today, and for whom a round waits."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.domain.rooms import rights
from games.models import Deal, Member, Player, Room, Status

HERE_FOR = timedelta(hours=2)
"""How long a member is here after they join, begin a game or say so."""


def end_of_a_stay_from_now() -> datetime:
    return timezone.now() + HERE_FOR


@transaction.atomic
def say_here(room: Room, player: Player) -> None:
    note_here(rights.act_as_member(room, player))


def note_here(member: Member) -> None:
    """Records that the member's own device has spoken. Call it with the room locked."""
    was_here, member.here_until = member.is_here, end_of_a_stay_from_now()
    Member.objects.filter(pk=member.pk, left=False).update(here_until=member.here_until)
    if not was_here and member.claimants.exists():  # The owner's list of claims says who is here.
        rights.announce_progress(member.room)


def waits_only_for_those_here(deal: Deal) -> bool:
    """Says whether absentees do not hold the round up. A class's round with no limit may be homework."""
    return deal.has_time_limit and deal.room is not None and deal.room.traits.keeps_register


def awaited(deal: Deal) -> QuerySet[Member]:
    """Returns the members whose result the round still needs before it can be decided."""
    playing = Member.objects.filter(room=deal.room_id, plays=True).present()
    games = deal.games.counted()
    if waits_only_for_those_here(deal):
        playing = playing.filter(Q(here_until__gt=timezone.now()) | Q(player__in=games.values("player")))
    # A player whose result has passed to another member cannot play again, so nobody waits for them.
    has_played = Q(player__in=games.exclude(status=Status.PLAYING).values("player"))
    return playing.exclude(Q(pk__in=deal.results.values("member")) | has_played)
