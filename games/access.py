"""Which games a request may touch. Any other game is a 404, which does not say whether it exists."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games import identity
from games.models import Game

# Every move asks this, and the ORM takes several times longer to write it than the database to answer.
OWN_GAME = """
    SELECT game.* FROM games_game game JOIN games_browser browser USING (player_id)
    WHERE game.slug = %s AND browser.key_hash = %s
"""


def own_game(request: HttpRequest, slug: str) -> Game:
    for game in Game.objects.raw(OWN_GAME, [slug, identity.hashed(identity.key_of(request))]):
        return game
    raise Http404


def visible_game(request: HttpRequest, slug: str) -> tuple[Game, bool]:
    """The game, and whether it is the visitor's own. Others see it once it has ended, unless moderated."""
    game = get_object_or_404(Game.objects.select_related("player"), slug=slug)
    mine = game.player == identity.player_of(request)
    if not mine and (game.is_open or game.hidden or game.player.banned):
        raise Http404
    return game, mine
