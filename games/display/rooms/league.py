"""A room's members on the dice of today and of the week before."""

from datetime import date, timedelta
from typing import NamedTuple

from games.display.rooms.standings import Person, ranks
from games.domain import deals
from games.domain.daily import days
from games.models import Deal, Game, Status

PAST_DAYS = 7


class LeagueRow(NamedTuple):
    rank: int
    person: Person
    today: int | None
    earlier: list[tuple[date, int]]
    total: int


def league_of(people: list[Person]) -> list[LeagueRow]:
    """It lists those who have finished on any of these days, by their total."""
    today = days.today()
    dates = [today - timedelta(days=ago) for ago in range(PAST_DAYS + 1)]
    week = Deal.objects.filter(day__in=dates)
    deals.close_overdue(week)
    games = Game.objects.filter(
        player__in=[person.player_id for person in people],
        deal__in=list(week.values_list("pk", flat=True)),
        deal__isnull=False,
        counts=True,
        status=Status.FINISHED,
    )
    scores = {
        (player, day): score for player, day, score in games.values_list("player", "deal__day", "score")
    }

    rows = []
    for person in people:
        own = {day: scores[person.player_id, day] for day in dates if (person.player_id, day) in scores}
        if own:
            earlier = [(day, score) for day, score in own.items() if day != today]
            rows.append(LeagueRow(0, person, own.get(today), earlier, sum(own.values())))
    rows.sort(key=lambda row: -row.total)
    places = ranks([row.total for row in rows])
    return [row._replace(rank=rank) for rank, row in zip(places, rows, strict=True)]
