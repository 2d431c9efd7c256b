"""Deciding and closing a round, and what closing it early would cost the members."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.domain import deals
from games.domain.refusals import Unconfirmed
from games.domain.rooms import attendance, results, season_tables, tallies
from games.models import Deal, Game, Status
from games.rules.results import FEWEST_TO_COMPETE


@transaction.atomic
def close_round(deal: Deal) -> None:
    """Closes the round, and ends its games where they stand. A season ends with its last round."""
    deals.lock(deal)
    if deal.closed:
        return
    results.record(deal, list(Game.objects.filter(pk__in=deals.close(deal))))
    _store_as_decided(deal)
    tallies.add(deal)
    if deal.season and deal.is_last_of_its_season:
        season_tables.end(deal.season, deal.closes_at)


def has_all_its_results(deal: Deal) -> bool:
    """Says whether the round waits for nobody and has enough results. A removed member's does not count."""
    if running_games(deal).exists():  # This is the usual answer, and the cheapest query.
        return False
    enough = deal.results.exclude(struck=True, member__left=True).count() >= FEWEST_TO_COMPETE
    return enough and not attendance.awaited(deal).exists()


def decide_if_ready(deal: Deal | None) -> None:
    """Stores that the round is decided if nobody is left to wait for. In a class that also closes it.

    Call it with the room locked, after a game has ended or a member has gone.
    """
    if deal is None or deal.room is None or deal.closed:
        return
    if not deal.decided and has_all_its_results(deal):
        _store_as_decided(deal)
    # A latecomer may still be playing, if the room has become a class since the round was decided.
    if deal.decided and deal.room.traits.closes_when_decided and not running_games(deal).exists():
        close_round(deal)


def _store_as_decided(deal: Deal) -> None:
    deal.decided = True
    deal.save(update_fields=["decided"])


def running_games(deal: Deal) -> QuerySet[Game]:
    return deal.games.filter(status=Status.PLAYING)


def ask_before_closing(deal: Deal | None, *, confirmed: bool) -> None:
    """Raises `Unconfirmed` if closing the round now would cost someone their game or their win."""
    if confirmed or deal is None or not deal.is_open:
        return
    running = running_games(deal).count()
    not_begun = 0 if deal.decided else attendance.awaited(deal).count() - running
    costs = []
    if running:
        cost = ngettext(
            "%(count)d game is still under way, and would end where it stands.",
            "%(count)d games are still under way, and would end where they stand.",
            running,
        )
        costs.append(cost % {"count": running})
    if not_begun > 0:
        cost = ngettext(
            "%(count)d member has not begun, and would miss this round.",
            "%(count)d members have not begun, and would miss this round.",
            not_begun,
        )
        costs.append(cost % {"count": not_begun})
    if running + deal.results.count() == 1:
        costs.append(_("Only one person has played, so nobody would win this round."))
    if not costs:
        return
    if deal.is_last_of_its_season:
        costs.append(_("It is the season’s last round, so this ends the season."))
    raise Unconfirmed(" ".join(costs), question=_("End this round?"), answer=_("End it and go on"))
