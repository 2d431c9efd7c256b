"""The news that someone has raced one of a player's games."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, Max, OuterRef, QuerySet
from django.utils import timezone

from games.models import Game, Player, Status

NEWS_LASTS = timedelta(days=7)
RACERS_SHOWN = 5


def news_for(player: Player) -> list[Game]:
    """Returns the latest game of each of the latest racers, with the game that it raced as its `rival`.

    Each also has `is_raced_back`, which says whether the player has finished a game against it.
    """
    latest = _finished_against(player).values("player").annotate(latest=Max("pk")).values("latest")
    answers = Game.objects.filter(rival=OuterRef("pk"), player=player, status=Status.FINISHED)
    games = Game.objects.filter(pk__in=latest).select_related("rival").annotate(is_raced_back=Exists(answers))
    return list(games.order_by("-ended_at")[:RACERS_SHOWN])


def dismiss(player: Player, until: datetime) -> None:
    """Dismisses the races that ended by `until`. A later one was not on the page, so it stays."""
    seen = _finished_against(player).filter(ended_at__lte=until)
    Game.objects.filter(pk__in=seen.values("pk")).update(tells_rival=False)


def export(player: Player) -> list[object]:
    races = _finished_against(player).order_by("ended_at")
    return list(races.values("ended_at", "score", game=F("slug"), against=F("rival__slug")))


def _finished_against(player: Player) -> QuerySet[Game]:
    recent = Game.objects.filter(tells_rival=True, ended_at__gt=timezone.now() - NEWS_LASTS)
    shown = recent.filter(status=Status.FINISHED, hidden=False, player__banned=False, rival__hidden=False)
    return shown.filter(rival__player=player).exclude(player=player)
