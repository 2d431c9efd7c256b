"""Whom a live page is drawn for. It stays its player's, whoever of the browser has become current since."""

from django.http import HttpRequest

from games.models import Player
from games.web.players import cookies, sign_ins
from games.web.responses import wants_fragment


def viewer_of(request: HttpRequest) -> Player | None:
    """A poll names its page's player in `seat`. One who has been signed out since is nobody."""
    tag = request.GET.get("seat", "") if wants_fragment(request) else ""
    if not tag:
        return cookies.player_of(request)
    sign_in = sign_ins.find(request, tag)
    return sign_in.player if sign_in else None


def others_may_play(request: HttpRequest) -> bool:
    """Whether the browser has several players. It costs no query."""
    return len(cookies.tokens_of(request)) > 1
