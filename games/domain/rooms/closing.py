"""Closing a round: what it does, and what it would cost the members."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.domain import deals
from games.domain.refusals import Unconfirmed
from games.domain.rooms import results, season_tables, tallies
from games.models import Deal, Game, Member, Status


@transaction.atomic
def close_round(deal: Deal) -> None:
    """The games under way leave their results where they stand. A season ends with its last round."""
    deals.lock(deal)
    if deal.closed:
        return
    results.record(deal, list(Game.objects.filter(pk__in=deals.close(deal))))
    tallies.add(deal)
    if deal.season and deal.number == deal.season.last_round:
        season_tables.end(deal.season, deal.closes_at)


def close_if_decided(deal: Deal | None) -> None:
    """Call it with the room locked, after whatever may have left nobody to wait for."""
    if deal and deal.room and deal.room.traits.closes_when_decided and results.is_decided(deal):
        close_round(deal)


def running_games(deal: Deal) -> list[int]:
    """The ids of those that present members are playing."""
    present = Member.objects.filter(room=deal.room_id).present().values("player")
    return list(deal.games.filter(status=Status.PLAYING, player__in=present).values_list("pk", flat=True))


def ask_before_closing(deal: Deal | None, *, confirmed: bool) -> None:
    """Raises `Unconfirmed` if that would cost someone their game or their win."""
    if confirmed or deal is None or not deal.is_open:
        return
    running = len(running_games(deal))
    not_begun = results.awaited(deal) - running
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
    if costs:
        raise Unconfirmed(" ".join(costs), question=_("End this round?"), answer=_("End it and go on"))
