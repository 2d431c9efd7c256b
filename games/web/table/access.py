"""Which games a request may touch. Any other game is a 404, which does not say whether it exists."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.domain import deals
from games.domain.players import tokens
from games.domain.table import moves
from games.models import Game, quick_reads
from games.web.players import cookies


def own_game(request: HttpRequest, slug: str) -> Game:
    """Returns the game if it belongs to any of the browser's players, whoever is the current one."""
    for token in cookies.tokens_of(request):
        game = quick_reads.game_of_browser(slug, tokens.hashed(token))
        if game:
            moves.close_overdue_deal(game)
            return game
    raise Http404


def visible_game(request: HttpRequest, slug: str) -> tuple[Game, bool]:
    """Returns the game if the browser may see it, and whether it belongs to one of the browser's players."""
    game = get_object_or_404(Game.objects.select_related("player", "rival__player"), slug=slug)
    moves.close_overdue_deal(game)
    players = cookies.players_of(request)
    if not any(deals.may_see(game, player) for player in [None, *players]):
        raise Http404
    return game, game.player in players
