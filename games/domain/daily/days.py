"""Today's dice: one deal for each day in Prague, and one try for each player."""

from datetime import UTC, date, datetime, time, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.domain import deals, new_games, throttle
from games.domain.daily import spreads
from games.domain.players import locks
from games.domain.refusals import Conflict
from games.models import Deal, Game, Mode, Player, Status

DAY = timedelta(days=1)
GRACE = timedelta(hours=1)
"""How long after midnight a game can still be finished."""


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def end_of(day: date) -> datetime:
    """Returns the midnight after that day, in UTC, so that adding to it is safe when the clocks change."""
    return datetime.combine(day + DAY, time(), timezone.get_default_timezone()).astimezone(UTC)


def deal_of(day: date) -> Deal | None:
    """Returns a day's deal, or None if nobody has played on that day."""
    deal = Deal.objects.filter(day=day).first()
    if deal and deal.is_overdue:
        close(deal)
    return deal


@transaction.atomic
def close(deal: Deal) -> None:
    deals.lock(deal)
    if not deal.closed:
        spreads.add(spreads.spread_of(Game.objects.filter(pk__in=deals.close(deal))))


def close_overdue() -> None:
    """Closes every day that is past its deadline. Whatever reads several days calls this first."""
    for deal in Deal.objects.filter(day__isnull=False, closed=False, closes_at__lte=timezone.now()):
        close(deal)


def next_change() -> datetime:
    """Returns the next moment at which a day begins or closes."""
    yesterday_closes = end_of(today() - DAY) + GRACE
    return yesterday_closes if timezone.now() < yesterday_closes else end_of(today())


@transaction.atomic
def play(player: Player, *, address: str = "") -> Game:
    """Returns the player's one game on today's dice, and begins it if need be."""
    player = locks.lock_player(player.pk)
    day = today()
    # Of two first visitors at once, the database lets one make the deal, and the other finds it.
    deal, _is_new = Deal.objects.get_or_create(
        day=day, defaults={"secret": new_games.new_secret(), "closes_at": end_of(day) + GRACE}
    )
    deals.lock(deal)
    game = deals.game_of(deal, player)
    if game:
        return game
    if not deal.is_open:
        raise Conflict(_("These dice have closed. The next ones come at midnight."))
    throttle.spend("shared game", settings.KOSTKY_STARTS_PER_HOUR, player, address)
    return new_games.create(player, Mode.DAILY, deal)


def streak(player: Player) -> int:
    """Counts the days in a row with a finished game. A day that can still be finished breaks no streak."""
    close_overdue()
    games = Game.objects.counted().filter(player=player, deal__isnull=False, deal__day__isnull=False)
    statuses = dict(games.values_list("deal__day", "status"))
    day = today()
    if statuses.get(day) != Status.FINISHED:
        day -= DAY
    length = 0
    while statuses.get(day) in (Status.FINISHED, Status.PLAYING):
        length += statuses[day] == Status.FINISHED
        day -= DAY
    return length
