"""What a table in a room needs besides its game, and the answer to its poll."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from games.display.rooms.at_table import at_table_of
from games.domain.rooms import schedule
from games.models import Game
from games.web.rooms import polls
from games.web.rooms.page import as_seen_here, shown_round

OUTSIDE = "outside"


def context_of(request: HttpRequest, game: Game) -> dict[str, Any]:
    """A change of `phase` needs the whole table drawn again. An ended game gets the room as it is now."""
    at_table = at_table_of(game)
    if at_table is None:
        return {"phase": OUTSIDE}
    latest = at_table.round
    if latest.is_closed:
        deal = schedule.last_round(latest.room)
        if deal != latest.deal:
            latest = shown_round(latest.room, deal, latest.viewer)
    phase = f"{game.status}-sealed" if game.is_sealed else game.status
    version = min(latest.standings.version, at_table.round.standings.version)
    stamp = polls.stamp_of(latest.room, version, latest.deal, is_quiet=latest.is_pupil and not game.is_open)
    return {
        "at_table": at_table,
        "shown": None if game.is_open else as_seen_here(request, latest),
        "phase": phase,
        "poll": f"{reverse('table_news', args=[game.slug])}?{urlencode({'phase': phase, 'since': stamp})}",
    }
