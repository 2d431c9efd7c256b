"""Storing a round's results, and reading them as the scores that `games.rules.results` takes."""

from collections import defaultdict

from django.db.models import QuerySet

from games.models import Deal, Game, Member, Result, Status, turns_of
from games.rules import results, review


def record(deal: Deal, ended: list[Game]) -> None:
    """Gives these games their results, also if their players have left. Call it with the room locked."""
    members = Member.objects.filter(room=deal.room_id, player__in=[game.player_id for game in ended])
    member_ids = dict(members.values_list("player", "pk"))
    turns = turns_of(ended)
    new = [
        Result(
            round=deal,
            member_id=member_ids[game.player_id],
            game=game,
            points=game.score,
            lost=review.lost(turns[game.pk]),
            finished=game.is_finished,
        )
        for game in ended
        if game.player_id in member_ids
    ]
    Result.objects.bulk_create(new, ignore_conflicts=True)


def record_on_return(member: Member) -> None:
    """A game that ended while the room had no row for its player counts, if its round is still open."""
    games = Game.objects.counted().filter(player=member.player_id, deal__room=member.room_id, result=None)
    for game in games.filter(deal__closed=False).exclude(status=Status.PLAYING):
        assert game.deal
        record(game.deal, [game])


def scores_by_round(stored: QuerySet[Result]) -> dict[int, dict[int, int]]:
    """The points of each member, by the round's number. Struck results are left out."""
    rounds: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for number, member, points in stored.filter(struck=False).values_list(
        "round__number", "member", "points"
    ):
        assert number
        rounds[number][member] = points
    return rounds


def awaited(deal: Deal) -> int:
    """How many playing members have no result in this round yet."""
    playing = Member.objects.filter(room=deal.room_id, plays=True).present()
    return playing.exclude(pk__in=deal.results.values("member")).count()


def is_decided(deal: Deal) -> bool:
    return results.is_decided(is_closed=deal.closed, results=deal.results.count(), awaited=awaited(deal))
