"""Draws the house's opponents and a player's ladder. A page that uses these tags needs opponents.css."""

from functools import cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.display.table.opponents import ShownRung, ladder_of
from games.domain.table import ladder as ladders
from games.models import Game, Player
from games.rules.opponents import Opponent

register = template.Library()

TAGS = "games/table/opponents.html"


@register.simple_tag
def face(opponent: Opponent, mood: str = "calm") -> SafeString:
    """Draws an opponent's face, with the label that says it is a program."""
    return _face(opponent, mood, get_language())


@cache
def _face(opponent: Opponent, mood: str, language: str) -> SafeString:
    """Returns the opponent's face as HTML.

    Every move against an opponent draws it, so it is cached for each mood and language.
    """
    return mark_safe(render_to_string(f"{TAGS}#face", {"opponent": opponent, "mood": mood}))


@register.inclusion_tag(f"{TAGS}#run")
def run_so_far(standing: ShownRung) -> dict[str, Any]:
    return {"standing": standing}


@register.inclusion_tag(f"{TAGS}#advice")
def advice_to_beat(standing: ShownRung | None) -> dict[str, Any]:
    """Points a player who keeps losing to the lesson that would help. For any other it draws nothing."""
    return {"standing": standing}


@register.inclusion_tag(f"{TAGS}#ladder")
def ladder(player: Player, *, open_game: Game | None, best: Game | None) -> dict[str, Any]:
    """Lists the opponents with a button for each. With a ranked game under way there are no buttons."""
    return {
        "player": player,
        "standings": ladder_of(player),
        "next": ladders.next_opponent(player),
        "can_start": open_game is None and bool(player.reusable_nickname),
        "open_game": open_game,
        "has_best": best is not None,
    }
