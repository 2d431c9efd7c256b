"""Draws dice and names figures."""

from collections.abc import Collection
from functools import cache
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.display.charts import Chart
from games.display.durations import clock
from games.display.figure_guide import GUIDES
from games.display.names import isolated
from games.display.ordinals import ordinal
from games.display.points import in_words, loss_in_words
from games.models import Game
from games.rules.dice import Dice

register = template.Library()


@register.simple_tag
def hand(dice: Dice, held: Collection[int] | None = None, only: Collection[int] | None = None) -> SafeString:
    """Draws a row of small dice, with the `held` positions marked and all but the `only` ones faded."""
    held = held or ()
    name = " ".join(str(face) for face in dice)
    if held:
        kept = " ".join(str(dice[at]) for at in sorted(held))
        name = _("%(dice)s, holding %(held)s") % {"dice": name, "held": kept}

    def classes(position: int) -> str:
        if position in held:
            return "die held"
        return "die" if only is None or position in only else "die idle"

    drawn = format_html_join(
        "",
        '<svg class="{}" viewBox="0 0 60 60"><use href="#face{}"/></svg>',
        ((classes(position), face) for position, face in enumerate(dice)),
    )
    return format_html('<span class="hand" role="img" aria-label="{}">{}</span>', name, drawn)


@register.filter
@cache
def small_dice(faces: tuple[int, ...] | str) -> SafeString:
    """Draws the dice of a figure. A screen reader skips them, since the words beside them say as much."""
    die = '<svg class="die" viewBox="0 0 60 60"><use href="#face{}"/></svg>'
    drawn = format_html_join("", die, ((face,) for face in faces))
    return format_html('<span class="small-dice" aria-hidden="true">{}</span>', drawn)


@register.simple_tag
def figure_name(figure: str, points: int | None = None) -> SafeString:
    """Draws a figure's name, as `Pokr` or `Pokr (22)`. On an English page the English name follows."""
    guide = GUIDES[figure]
    name = guide.name if points is None else f"{guide.name} ({points})"
    if get_language() == "cs":
        return format_html("<span>{}</span>", name)
    return format_html('<span lang="cs">{}</span> <small>{}</small>', name, guide.english)


@register.inclusion_tag("parts/chart.html")
def chart(laid_out: Chart, *, label: str) -> dict[str, Any]:
    return {"chart": laid_out, "label": label}


register.filter("points", in_words)
register.filter("loss", loss_in_words)
register.filter(clock)
register.filter(ordinal)
register.filter(isolated)


@register.filter
def outcome_for_rival(game: Game) -> str:
    """Says how a race went for the player whose game was raced: won, lost or drawn."""
    assert game.rival
    if game.rival.score == game.score:
        return "drawn"
    return "won" if game.rival.score > game.score else "lost"
