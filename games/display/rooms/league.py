"""The scores of a room's members on today's dice, for today and the seven days before."""

from datetime import date, timedelta
from typing import NamedTuple

from games.display.rooms.people import Person
from games.domain.daily import days
from games.models import Deal, Game, Status
from games.rules.results import places

PAST_DAYS = 7


class LeagueRow(NamedTuple):
    rank: int
    person: Person
    today: int | None
    earlier: list[tuple[date, int]]
    total: int


def league_of(people: list[Person]) -> list[LeagueRow]:
    """Returns those who have finished on any of these days, by their total."""
    today = days.today()
    dates = [today - timedelta(days=ago) for ago in range(PAST_DAYS + 1)]
    week = Deal.objects.filter(day__in=dates)
    days.close_overdue()
    games = Game.objects.counted().filter(
        player__in=[person.player_id for person in people],
        deal__in=list(week.values_list("pk", flat=True)),
        deal__isnull=False,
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
    ranks = places({index: row.total for index, row in enumerate(rows)})
    return [rows[index]._replace(rank=rank) for index, rank in ranks.items()]
