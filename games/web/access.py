"""Which games a request may touch. Any other game is a 404, which does not say whether it exists."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.domain import keys
from games.models import Game
from games.web import cookies


def own_game(request: HttpRequest, slug: str) -> Game:
    key_hash = keys.hashed(cookies.key_of(request))
    return get_object_or_404(Game, slug=slug, player__browsers__key_hash=key_hash)


def visible_game(request: HttpRequest, slug: str) -> tuple[Game, bool]:
    """The game, and whether it is the visitor's own."""
    game = get_object_or_404(Game.objects.select_related("player"), slug=slug)
    mine = game.player == cookies.player_of(request)
    if not (mine or game.is_public):
        raise Http404
    return game, mine
