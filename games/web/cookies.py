"""Who is asking: each browser holds a random key in a cookie."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.domain.keys import add_browser, hashed
from games.domain.players import new_player
from games.models import Player

COOKIE = "kostky_player"
COOKIE_AGE = 400 * 24 * 3600  # The longest that browsers allow.
KEY = re.compile(r"[0-9a-f]{32}")


def key_of(request: HttpRequest) -> str:
    """The browser's key, or "" if it has none."""
    key = request.COOKIES.get(COOKIE, "")
    return key if KEY.fullmatch(key) else ""


def player_of(request: HttpRequest) -> Player | None:
    key = key_of(request)
    return Player.objects.filter(browsers__key_hash=hashed(key)).first() if key else None


def recognise(request: HttpRequest) -> tuple[Player, str]:
    """The player who asks and their browser's key. A stranger becomes a new player."""
    player = player_of(request)
    if player:
        return player, key_of(request)
    player = new_player()
    return player, add_browser(player)


def remember(response: HttpResponse, key: str) -> HttpResponse:
    response.set_cookie(
        COOKIE, key, max_age=COOKIE_AGE, httponly=True, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE
    )
    return response
