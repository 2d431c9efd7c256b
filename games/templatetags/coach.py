"""What the coach says. Each of these tags may run the solver, so none belongs in a ranked move's answer."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from django import template
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.translation import gettext as _

from games.display.coach import hints
from games.display.coach.comparison import Comparison
from games.display.coach.explanations import Explanation, explanation_of
from games.display.coach.grid import Grid
from games.display.coach.moves import ShownMove
from games.display.coach.sums import price_of
from games.display.coach.verdicts import GRADE_NAMES, Verdict
from games.domain.trainer import drills
from games.models import Game
from games.rules.grades import Grade
from games.rules.review import Step, review

register = template.Library()

TAGS = "games/coach/tags.html"
EXPLANATION = "games/coach/explanation.html"
Context = dict[str, Any]


@register.inclusion_tag(f"{TAGS}#summary")
def coachs_line(game: Game, *, looks_ahead: bool = False) -> Context:
    """The verdict on an ended game or, if it `looks_ahead`, what to try next time."""
    verdict = Verdict(review(game.turns()), game.gives_hints)
    words = verdict.next_time if looks_ahead else verdict.sentence
    return {"words": words, "grade": verdict.grade if game.is_finished else None}


@register.inclusion_tag(f"{TAGS}#help")
def coachs_help(game: Game) -> Context:
    """The verdict on the last move and the hint, in a game that gives hints."""
    return {"help": hints.help_for(game)}


@register.inclusion_tag(f"{TAGS}#grade")
def graded(grade: Grade) -> Context:
    stars = "★" * grade + "☆" * (len(Grade) - grade)
    return {"number": grade.value, "stars": stars, "name": GRADE_NAMES[grade]}


@register.inclusion_tag(f"{TAGS}#move")
def show_move(move: ShownMove) -> Context:
    return {"move": move}


@register.inclusion_tag(f"{TAGS}#move_name")
def name_move(move: ShownMove) -> Context:
    """Names a move in a few words, without its dice."""
    return {"move": move}


@register.inclusion_tag(EXPLANATION)
def explain(step: Step, *, with_rules: bool = True) -> Context:
    """Says what to do with the step's dice and why, and compares the moves. It needs coach.css."""
    return {"explanation": explanation_of(step), "with_rules": with_rules}


@register.inclusion_tag(EXPLANATION)
def explain_to_class(explanation: Explanation) -> Context:
    """Draws an explanation for a wall or for paper, where the fractions need no press."""
    return {"explanation": explanation, "with_rules": True, "is_spread_out": True}


@register.inclusion_tag("games/coach/grid.html")
def draw_grid(grid: Grid, *, is_empty: bool = False) -> Context:
    """Draws the 36 throws of two dice, with their points unless it `is_empty`. It needs grid.css."""
    return {"grid": grid, "is_empty": is_empty}


@register.simple_tag
def comes_to(numerator: int, denominator: int, *, places: int = 1, percent: bool = False) -> str:
    """Writes what a fraction comes to: after "=" if that is exact, and after "≈" if it is rounded."""
    exact = Decimal(numerator * (100 if percent else 1)) / denominator
    rounded = exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    number = floatformat(rounded, -places)
    result = _("%(number)s%%") % {"number": number} if percent else number
    return f"{'=' if rounded == exact else '≈'} {result}"


register.filter("price", price_of)


@register.inclusion_tag("games/coach/comparison.html#side_by_side")
def side_by_side(comparison: Comparison) -> Context:
    """The decision that mattered most, and both games roll by roll. It needs coach.css and comparison.css."""
    return {"comparison": comparison}


@register.inclusion_tag("games/coach/comparison.html#duel")
def duel(comparison: Comparison) -> Context:
    """The move that decided a round between two players."""
    return {"comparison": comparison}


@register.simple_tag
def retry_url(game: Game, step: Step) -> str:
    """Where the game's own player tries that mistake again."""
    return reverse("train", query={"drill": drills.of_mistake(game, step).signed_id})
