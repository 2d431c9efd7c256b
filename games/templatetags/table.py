"""The pieces of a table, which a game and the trainer share."""

from functools import lru_cache
from itertools import accumulate
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.display.figure_guide import GUIDES
from games.display.table.ending import Ending, Headline
from games.display.table.positions import Die, Offer, ShownPosition
from games.models import Game, SlipLine
from games.rules.replay import Turn

register = template.Library()

TAGS = "games/table/tags.html"
Context = dict[str, Any]
TRACK_MARKS = {"scored": '<i class="scored"></i>', "spent": '<i class="spent"></i>', "": "<i></i>"}


@register.simple_tag
def dice_to_hold(shown: ShownPosition) -> SafeString:
    """Draws the six dice with their checkboxes. It goes inside a form, as `offers` does."""
    return _each("die", shown.dice)


@register.simple_tag
def offers(shown: ShownPosition) -> SafeString:
    return _each("offer", shown.offers)


@register.simple_tag
def slip_lines(game: Game) -> SafeString:
    return _each("line", game.slip_lines)


@register.simple_tag
def track(rolls: tuple[str, ...]) -> SafeString:
    """Draws a mark for each of the 20 rolls. The scoreboard and the slip say the same in words."""
    marks = "".join(TRACK_MARKS[roll] for roll in rolls)
    return mark_safe(f'<span class="track" aria-hidden="true">{marks}</span>')


def _each(name: str, items: list[Die] | list[Offer] | list[SlipLine]) -> SafeString:
    language = get_language()
    return mark_safe("".join(_drawn(name, item, language) for item in items))


@lru_cache(maxsize=8192)
def _drawn(name: str, item: Die | Offer | SlipLine, language: str) -> str:
    """Renders one piece, once for a process and a language. Such pieces are most of a move's answer."""
    return render_to_string(f"{TAGS}#{name}", {name: item})


@register.inclusion_tag(f"{TAGS}#figure_list")
def figure_list() -> Context:
    return {"guides": GUIDES.values()}


@register.inclusion_tag(f"{TAGS}#what_scores")
def what_scores() -> Context:
    """Draws a button and the list of figures that it opens. The page must load popovers.js."""
    return {}


@register.inclusion_tag(f"{TAGS}#keyboard")
def keyboard() -> Context:
    """Draws the switch for keys.js, and the live region in which a table speaks to a screen reader."""
    return {}


@register.inclusion_tag(f"{TAGS}#moderation_notices")
def moderation_notices(game: Game) -> Context:
    """Tells a game's own player what a moderator has done to it or to them."""
    return {"game": game}


@register.inclusion_tag(f"{TAGS}#rival_is_told")
def rival_is_told(rival: Game, *, only_afresh: bool = False) -> Context:
    """Warns that the rival's player will see the result. It goes with each form that starts such a race."""
    return {"name": rival.shown_name, "only_afresh": only_afresh}


@register.inclusion_tag(f"{TAGS}#share_button")
def share_button(game: Game, *, text: str, action: str) -> Context:
    return {"game": game, "text": text, "action": action, "language": get_language()}


@register.simple_tag
def headline_of(ending: Ending, *, honour: str) -> Headline:
    return ending.headline(honour)


@register.simple_tag
def share_text_of(ending: Ending, *, boast: str) -> str:
    return ending.share_text(boast)


@register.simple_tag
def replay_of(game: Game) -> list[tuple[Turn, int]]:
    """Returns each turn of a game, with the score after it."""
    turns = game.turns()
    return list(zip(turns, accumulate(turn.points for turn in turns), strict=True))
