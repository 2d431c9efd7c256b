"""How many players finished each day's dice with each score, so that the day's page never reads its games."""

from collections import Counter

from django.db.models import Count

from games.models import DailyScore, Mode, Status
from games.models.counting import add_counts
from games.models.games import GameQuerySet

Spread = Counter[tuple[str | int, ...]]
"""Games for each deal's id and score."""


def spread_of(games: GameQuerySet) -> Spread:
    """Counts how many of these games ended with each score, on each day."""
    counted = games.counted().filter(mode=Mode.DAILY, status=Status.FINISHED, player__banned=False)
    groups = counted.values_list("deal", "score").annotate(games=Count("*"))
    return Counter({(deal_id, score): count for deal_id, score, count in groups})


def add(change: Spread) -> None:
    add_counts(DailyScore, ["deal_id", "points"], change)
