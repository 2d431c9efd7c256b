"""Pages that explain: the rules, the strategy, the dice, and the review of a game."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.display.advice import ADVICE, SPECIAL_CASES
from games.display.review import ShownReview
from games.domain import drills
from games.models import FaceTotal
from games.rules import fairness, strategy, thumb
from games.rules.dice import FACES
from games.web.access import visible_game
from games.web.responses import allows, error_page, page


@allows("GET")
def rules(request: HttpRequest) -> HttpResponse:
    return page(request, "games/rules.html")


@allows("GET")
def rules_of_thumb(request: HttpRequest) -> HttpResponse:
    context = {
        "advice": ADVICE,
        "exceptions": SPECIAL_CASES.values(),
        "par": strategy.par(),
        "by_thumb": thumb.expected_score(),
    }
    return page(request, "games/strategy.html", context)


@allows("GET")
def fair_dice(request: HttpRequest) -> HttpResponse:
    counts = dict.fromkeys(FACES, 0) | dict(FaceTotal.objects.values_list("face", "count"))
    total = sum(counts.values())
    faces = [
        {"face": face, "dice": [face], "count": count, "percent": 100 * count / (total or 1)}
        for face, count in counts.items()
    ]
    context: dict[str, object] = {"faces": faces, "total": total}
    if total >= fairness.FEWEST_DICE:
        statistic = fairness.chi_square(list(counts.values()))
        context |= {"chi_square": statistic, "p_value": fairness.p_value(statistic)}
    return page(request, "games/fairness.html", context)


@allows("GET")
def review(request: HttpRequest, slug: str) -> HttpResponse:
    game, mine = visible_game(request, slug)
    if not drills.may_be_coached(game):
        if game.is_finished:
            message = _(
                "Another game of yours counts on these dice. This one gets its review when they close."
            )
        else:
            message = _("Only a game that was played to its end has a review.")
        return error_page(request, 404, _("No review"), message, back=game.get_absolute_url())
    context = {"game": game, "mine": mine, "review": ShownReview(game, mine)}
    return page(request, settings.REVIEW_TEMPLATE, context)
