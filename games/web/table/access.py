"""Which games a request may touch. Any other game is a 404, which does not say whether it exists."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.domain import deals
from games.domain.players import tokens
from games.domain.table import moves
from games.models import Game
from games.web.players import cookies


def own_game(request: HttpRequest, slug: str) -> Game:
    """One of the current player's."""
    return _game_opened_by([cookies.token_of(request)], slug)


def game_on_device(request: HttpRequest, slug: str) -> Game:
    """One of any of the browser's players. It is for a poll, since a page stays its player's."""
    return _game_opened_by(cookies.tokens_of(request), slug)


def _game_opened_by(held_tokens: list[str], slug: str) -> Game:
    games = Game.objects.filter(slug=slug, player__browsers__token_hash__in=map(tokens.hashed, held_tokens))
    game = games.select_related("player").first()
    if game is None:
        raise Http404
    moves.close_overdue_deal(game)
    return game


def visible_game(request: HttpRequest, slug: str) -> tuple[Game, bool]:
    """The game, and whether it is the visitor's own."""
    game = get_object_or_404(Game.objects.select_related("player", "rival__player"), slug=slug)
    moves.close_overdue_deal(game)
    visitor = cookies.player_of(request)
    if not deals.may_see(game, visitor):
        raise Http404
    return game, game.player == visitor
