"""What the coach says. Each of these tags may run the solver, so none belongs in a ranked move's answer."""

from typing import Any

from django import template
from django.urls import reverse

from games.display.coach import hints
from games.display.coach.comparison import Comparison
from games.display.coach.explanations import Explanation
from games.display.coach.moves import ShownMove
from games.display.coach.verdicts import GRADE_NAMES, Verdict
from games.domain.trainer import drills
from games.models import Game
from games.rules.grades import Grade
from games.rules.review import Step, review

register = template.Library()

TAGS = "games/coach/tags.html"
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


@register.inclusion_tag(f"{TAGS}#explanation")
def explain(step: Step) -> Context:
    """The advice, both moves with their odds, and a remark. It needs coach.css, as `both_moves` does."""
    return {"explanation": Explanation(step)}


@register.inclusion_tag(f"{TAGS}#both_moves")
def both_moves(explanation: Explanation, *, with_odds: bool = True) -> Context:
    """The move that was played, and the best one."""
    return {"explanation": explanation, "with_odds": with_odds}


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
