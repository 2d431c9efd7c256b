"""Two games side by side."""

from django.http import Http404, HttpRequest, HttpResponse

from games.display.comparison import Comparison, coach_side, side_of
from games.domain import deals
from games.models import Game
from games.web import cookies
from games.web.access import visible_game
from games.web.comparison_forms import COACH, ComparisonForm
from games.web.responses import allows, page
from games.web.room_access import unindexed


@allows("GET")
def compare(request: HttpRequest) -> HttpResponse:
    form = ComparisonForm(request.GET)
    if not form.is_valid():
        raise Http404
    game = _ended_game(request, form.cleaned_data["game"])
    secret = bytes(game.secret)
    may_see_coach = game.deal is None or deals.may_see_dice(game.deal, cookies.player_of(request))
    coach = coach_side(secret) if may_see_coach else None

    if form.cleaned_data["against"] != COACH:
        other = _ended_game(request, form.cleaned_data["against"])
        comparison = Comparison(side_of(game), side_of(other), secret == bytes(other.secret))
    elif coach:
        comparison = Comparison(side_of(game), coach, has_same_dice=True)
    else:
        raise Http404
    context = {"comparison": comparison, "coach": coach if comparison.has_same_dice else None, "game": game}
    return unindexed(page(request, "games/comparison/page.html", context))


def _ended_game(request: HttpRequest, slug: str) -> Game:
    game, _mine = visible_game(request, slug)
    if game.is_open:
        raise Http404
    return game
