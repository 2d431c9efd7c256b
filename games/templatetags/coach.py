"""What the coach says. Each of these tags may run the solver, so none belongs in a ranked move's answer."""

from django import template

from games.display.coach import hints
from games.display.coach.explanations import Explanation
from games.display.coach.habits import Habits
from games.display.coach.summaries import Summary
from games.models import Game, Player
from games.rules.review import Step, review

register = template.Library()
register.simple_tag(hints.help_for)


@register.simple_tag
def summary_of(game: Game, mine: bool) -> Summary:
    return Summary(review(game.turns()), bool(mine))


@register.simple_tag
def explanation_of(step: Step) -> Explanation:
    return Explanation(step)


@register.simple_tag
def habits_of(player: Player) -> Habits:
    return Habits(player)
