"""Draws dice and names figures."""

from collections.abc import Collection, Hashable, Iterable
from datetime import timedelta
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.display.figure_guide import GUIDES, FigureGuide
from games.models import Game
from games.rules.dice import Dice
from games.rules.replay import Turn

register = template.Library()


class ReplayLine(NamedTuple):
    turn: Turn
    score: int


@register.simple_tag
def hand(dice: Dice, held: Collection[int] | None = None, only: Collection[int] | None = None) -> SafeString:
    """A row of small dice, with the `held` positions marked and all but the `only` ones faded."""
    held, name = held or (), " ".join(map(str, dice))
    if held:
        kept = " ".join(str(dice[at]) for at in sorted(held))
        name = _("%(dice)s, holding %(held)s") % {"dice": name, "held": kept}
    looks = [
        " held" if at in held else "" if only is None or at in only else " idle" for at in range(len(dice))
    ]
    drawn = format_html_join(
        "",
        '<svg class="die{}" viewBox="0 0 60 60"><use href="#face{}"/></svg>',
        zip(looks, dice, strict=True),
    )
    return format_html('<span class="hand" role="img" aria-label="{}">{}</span>', name, drawn)


@register.simple_tag
def figure_name(figure: str, points: int | None = None) -> SafeString:
    """`Pokr`, or `Pokr (22)`. In English the English name follows."""
    guide = GUIDES[figure]
    name = guide.name if points is None else f"{guide.name} ({points})"
    if get_language() == "cs":
        return format_html("<span>{}</span>", name)
    return format_html('<span lang="cs">{}</span> <small>{}</small>', name, guide.english)


@register.simple_tag
def pieces(name: str, values: Iterable[Hashable]) -> SafeString:
    """Draws each value with games/pieces/<name>.html, a template that sees nothing else."""
    language = get_language()
    return SafeString("".join(_piece(name, value, language) for value in values))


@lru_cache(maxsize=4096)
def _piece(name: str, value: Hashable, language: str) -> str:
    """The same few dice, offers and lines recur in every game, and drawing them anew was much of a move."""
    return render_to_string(f"games/pieces/{name}.html", {name: value})


@register.simple_tag
def figure_guides() -> Iterable[FigureGuide]:
    return GUIDES.values()


@register.inclusion_tag("games/replay.html")
def replay(game: Game) -> dict[str, Any]:
    turns = game.turns()
    scores = accumulate(turn.points for turn in turns)
    return {"lines": map(ReplayLine, turns, scores)}


@register.filter
def clock(duration: timedelta) -> str:
    """A duration as 3:07, or as 1:03:07."""
    minutes, seconds = divmod(max(0, round(duration.total_seconds())), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
