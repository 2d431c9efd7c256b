"""Finishes the moderators' decisions that a restart or a crash has interrupted.

A decision is logged in one transaction, but what follows from it can take many more: a banned player's
entries leave the boards a hundred at a time, and a mask is followed by a search for others of that name.
"""

from games.models import Player
from scores.boards import derived
from scores.domain import names_in_use
from scores.models import Entry, EntryReport


def finish_decisions() -> None:
    """Does all that is left of any logged decision. It is safe while other processes serve the site."""
    update_entries()
    names_in_use.queue_after_masking()
    names_in_use.queue_after_blocking()


def update_entries() -> int:
    """Updates the entries that a ban, a mask or the lifting of either has not reached, and counts them."""
    of_banned = Entry.objects.filter(player__in=Player.objects.filter(banned=True))
    reported = EntryReport.objects.filter(approval=None).values("entry")
    stale = {
        *derived.out_of_date(of_banned.filter(listed=True)),
        *derived.out_of_date(Entry.objects.filter(listed=False, player__banned=False, game__hidden=False)),
        *derived.out_of_date(Entry.objects.filter(pk__in=reported)),
    }
    derived.catch_up(sorted(stale))
    return len(stale)
