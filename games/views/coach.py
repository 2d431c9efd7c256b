"""The coach's pages: a review, two games side by side, and the rules of thumb."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.display.coach.advice import ADVICE, SPECIAL_CASES
from games.display.coach.comparison import Comparison, coach_side, side_of
from games.display.coach.review import ShownReview
from games.domain import deals
from games.domain.coach import coached_games
from games.models import Game
from games.rules import strategy, thumb
from games.web.coach.forms import COACH, ComparisonForm
from games.web.players import cookies
from games.web.responses import allows, error_page, page
from games.web.rooms.access import unindexed
from games.web.table.access import visible_game


@allows("GET")
def compare(request: HttpRequest) -> HttpResponse:
    form = ComparisonForm(request.GET)
    if not form.is_valid():
        raise Http404
    game = _ended_game(request, form.cleaned_data["game"])
    secret = bytes(game.secret)
    deal, viewer = game.deal, cookies.player_of(request)
    may_see_coach = deal is None or deals.may_see_dice(deal, deals.game_of(deal, viewer))
    coach = coach_side(secret) if may_see_coach else None

    if form.cleaned_data["against"] != COACH:
        other = _ended_game(request, form.cleaned_data["against"])
        comparison = Comparison(side_of(game), side_of(other), secret == bytes(other.secret))
    elif coach:
        comparison = Comparison(side_of(game), coach, has_same_dice=True)
    else:
        raise Http404
    context = {"comparison": comparison, "coach": coach if comparison.has_same_dice else None, "game": game}
    return unindexed(page(request, "games/coach/comparison.html", context))


def _ended_game(request: HttpRequest, slug: str) -> Game:
    game, _mine = visible_game(request, slug)
    if game.is_open:
        raise Http404
    return game


@allows("GET")
def review(request: HttpRequest, slug: str) -> HttpResponse:
    game, mine = visible_game(request, slug)
    if not coached_games.may_be_reviewed(game):
        if game.is_finished:
            message = _(
                "Another game of yours counts on these dice. This one gets its review when they close."
            )
        else:
            message = _("Only a game that was played to its end has a review.")
        return error_page(request, 404, _("No review"), message, back=game.get_absolute_url())
    context = {"game": game, "mine": mine, "review": ShownReview(game)}
    return page(request, "games/coach/review.html", context)


@allows("GET")
def rules_of_thumb(request: HttpRequest) -> HttpResponse:
    context = {
        "advice": ADVICE,
        "exceptions": SPECIAL_CASES.values(),
        "par": strategy.par(),
        "by_thumb": thumb.expected_score(),
    }
    return page(request, "games/coach/strategy.html", context)
