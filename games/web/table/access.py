"""Which games a request may touch. Any other game is a 404, which does not say whether it exists."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.domain import deals
from games.domain.players import tokens
from games.domain.table import moves
from games.models import Game, quick_reads
from games.web.players import cookies


def own_game(request: HttpRequest, slug: str) -> Game:
    """One of the current player's."""
    return _game_opened_by([cookies.token_of(request)], slug)


def game_on_device(request: HttpRequest, slug: str) -> Game:
    """One of any of the browser's players. It is for a poll, since a page stays its player's."""
    return _game_opened_by(cookies.tokens_of(request), slug)


def _game_opened_by(held_tokens: list[str], slug: str) -> Game:
    for token in held_tokens:
        game = quick_reads.game_of_browser(slug, tokens.hashed(token))
        if game:
            moves.close_overdue_deal(game)
            return game
    raise Http404


def visible_game(request: HttpRequest, slug: str) -> tuple[Game, bool]:
    """The game, and whether it is the visitor's own."""
    game = get_object_or_404(Game.objects.select_related("player", "rival__player"), slug=slug)
    moves.close_overdue_deal(game)
    visitor = cookies.player_of(request)
    if not deals.may_see(game, visitor):
        raise Http404
    return game, game.player == visitor
