"""Storing a round's results, and reading them as the scores that `games.rules.results` takes."""

from collections import defaultdict

from django.db.models import QuerySet
from django.utils import timezone

from games.domain import early_endings
from games.models import Deal, Game, Member, Result, Status, turns_of
from games.rules import review


def record(deal: Deal, ended: list[Game]) -> None:
    """Gives these games their results, also if their players have left. Call it with the room locked."""
    if not ended:
        return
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


def cut_short(deal: Deal, games: QuerySet[Game]) -> None:
    """Ends those of the round's games that are under way, and records them. Call it with the room locked."""
    ended = early_endings.end_where_they_stand(games, timezone.now())
    record(deal, list(Game.objects.filter(pk__in=ended)))


def record_on_return(member: Member) -> None:
    """Gives a returning member the result of their ended game in the open round, if it has none.

    Such a game was stored by a release in which leaving did not end it.
    """
    games = Game.objects.counted().filter(player=member.player_id, deal__room=member.room_id, result=None)
    for game in games.filter(deal__closed=False).exclude(status=Status.PLAYING):
        assert game.deal
        record(game.deal, [game])


def scores_by_round(stored: QuerySet[Result]) -> dict[int, dict[int, int]]:
    """Returns the points of each member, by the round's number. Struck results are left out."""
    rounds: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for number, member, points in stored.filter(struck=False).values_list(
        "round__number", "member", "points"
    ):
        assert number
        rounds[number][member] = points
    return rounds
