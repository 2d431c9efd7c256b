"""What a table in a room needs besides its game."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from games.display.rooms.at_table import AtTable
from games.display.rooms.visit import Visit
from games.domain.rooms import schedule
from games.models import Game
from games.web.players import cookies
from games.web.rooms import polls

OUTSIDE = "outside"


def context_of(request: HttpRequest, game: Game) -> dict[str, Any]:
    """Returns the context for the game's own player. It has no `at_table` if they are out of the room.

    When `phase` changes, the table's poll brings the whole table anew.
    """
    deal = game.deal
    if deal is None or deal.room is None:
        return {"phase": OUTSIDE}
    room, member = deal.room, game.member
    if member is None or member.left or game.player.banned or room.shut or not game.counts:
        return {"phase": OUTSIDE}
    if game.is_open:
        visit = Visit(room, deal, [game.player])
    else:
        others = [player for player in cookies.players_of(request) if player != game.player]
        visit = Visit(room, schedule.last_round(room), [game.player, *others])
    at_table = AtTable(game, member, visit)
    # An ended game can be shared and checked once its round has closed. A pupil's table offers neither.
    phase = f"{game.status}-sealed" if game.is_sealed and not at_table.is_pupil else game.status
    stamp = polls.stamp_of(room, visit.latest)
    poll = polls.address(reverse("table_news", args=[game.slug]), stamp, phase=phase)
    return {"at_table": at_table, "visit": visit, "phase": phase, "poll": poll}
