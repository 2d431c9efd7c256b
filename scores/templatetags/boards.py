"""What templates ask of the boards."""

from typing import Any

from django import template

from games.display.ordinals import ordinal
from games.models import Game
from scores.boards import paging
from scores.boards.board import Board, View
from scores.display import places

register = template.Library()
register.simple_tag(places.places_of)
register.simple_tag(places.result_of)
register.simple_tag(places.boast)
register.filter(ordinal)


@register.inclusion_tag("scores/leaders.html")
def leaders(game: Game) -> dict[str, Any]:
    return {"page": paging.first(Board(view=View.PLAYERS), 10), "player_id": game.player_id}
