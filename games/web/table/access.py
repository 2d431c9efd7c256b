"""Which games a request may touch. Any other game is a 404, which does not say whether it exists."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.domain import deals
from games.domain.players import tokens
from games.models import Game
from games.web.players import cookies


def own_game(request: HttpRequest, slug: str) -> Game:
    token_hash = tokens.hashed(cookies.token_of(request))
    game = get_object_or_404(Game, slug=slug, player__browsers__token_hash=token_hash)
    deals.close_overdue_deal(game)
    return game


def visible_game(request: HttpRequest, slug: str) -> tuple[Game, bool]:
    """The game, and whether it is the visitor's own."""
    game = get_object_or_404(Game.objects.select_related("player", "rival__player"), slug=slug)
    deals.close_overdue_deal(game)
    visitor = cookies.player_of(request)
    if not deals.may_see(game, visitor):
        raise Http404
    return game, game.player == visitor
