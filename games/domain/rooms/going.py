"""The ways out of a room: leaving, being removed, being banned and deleting one's data.

Each of them ends in `after_change`, which ends the member's game where it stands.
"""

from django.db import transaction
from django.db.models import QuerySet

from games.domain.rooms import closing, member_names, owners, results, rights, schedule
from games.models import Member, Player, Result, Room


@transaction.atomic
def leave(room: Room, player: Player) -> None:
    rights.lock(room)
    schedule.last_round(room)
    let_go(room, room.members.filter(player=player))
    after_change(room)


@transaction.atomic
def remove(room: Room, owner: Player, tag: str) -> None:
    """Puts that member out, and keeps them out until the owner lets them back."""
    rights.act_as_owner(room, owner)
    schedule.last_round(room)
    put_out(room, room.members.filter(player__tag=tag, removed=False, is_owner=False))
    after_change(room)


def put_out(room: Room, members: QuerySet[Member]) -> None:
    """Marks these members as removed, and strikes their results in a round that is not decided yet."""
    members = room.members.filter(pk__in=list(members.values_list("pk", flat=True)))
    members.update(left=True, removed=True)
    let_go(room, members)
    Result.objects.filter(member__in=members, round__decided=False).update(struck=True)


def forget(room: Room, player: Player) -> None:
    """Takes out a player who is deleting their data. Their results stay, and lead to nobody."""
    members = room.members.filter(
        pk__in=list(room.members.filter(player=player).values_list("pk", flat=True))
    )
    end_games_of(room, members)
    members.update(player=None, removed=False, **member_names.NO_NAME)
    let_go(room, members)


def let_go(room: Room, members: QuerySet[Member]) -> None:
    """Ends these members' games, and marks them as gone. Call `after_change` afterwards.

    A row stays only if the room must remember something: a result, a name or a removal.
    """
    end_games_of(room, members)
    for member in members.all():
        member.claimants.update(claims=None)
        if member.name or member.removed or member.results.exists() or member.season_places.exists():
            gone = {"left": True, "is_owner": False, "plays": True, "here_until": None, "claims": None}
            Member.objects.filter(pk=member.pk).update(**gone)
        else:
            member.delete()


def end_games_of(room: Room, members: QuerySet[Member]) -> None:
    """Ends these members' games in the open round where they stand. Call it with the room locked."""
    for deal in room.rounds.filter(closed=False):
        results.cut_short(deal, deal.games.filter(player__in=members.values("player")))


def after_change(room: Room) -> None:
    """Brings a locked room up to date after members have gone. A room lasts until the last one has."""
    Room.objects.touch(room.pk)
    end_games_of(room, room.members.filter(player__banned=True))
    last = schedule.last_round(room)
    if room.members.filter(left=False).exists():
        owners.replace_if_gone(room)
        closing.decide_if_ready(last)
        return
    if last:
        closing.close_round(last)
    Result.objects.filter(round__room=room).delete()
    room.rounds.filter(games=None).delete()
    Room.objects.filter(pk=room.pk).delete()
