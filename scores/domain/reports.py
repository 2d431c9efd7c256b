"""What visitors report to the moderators."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.domain import players, throttle
from games.domain.refusals import Moderated, Refusal
from games.models import Player
from scores.boards import derived
from scores.models import Concern, Entry

REPORTS_PER_HOUR = 10


@transaction.atomic
def report(entry: Entry, reporter: Player, reason: str, address: str = "") -> None:
    """Puts the entry before the moderators. The same report again changes nothing."""
    if reporter.pk == entry.player_id:
        raise Refusal(_("You cannot report your own entry."))
    if reporter.banned:
        raise Moderated(_("A banned player cannot send reports."))
    players.lock_both(reporter.pk, entry.player_id)
    entry.game.refresh_from_db()  # It may have been deleted while this waited for the lock.
    _concern, is_new = Concern.objects.get_or_create(entry=entry, reporter=reporter, ground=reason)
    if is_new:
        throttle.spend("report", REPORTS_PER_HOUR, reporter, address)
        derived.requeue(entry)
