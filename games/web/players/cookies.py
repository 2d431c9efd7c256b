"""Who is asking. A browser holds a random key for each of its players, in two cookies."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.domain.players.keys import hashed
from games.models import Browser, Player

COOKIE = "kostky_player"
"""The current player's key."""
LIST_COOKIE = "kostky_players"
"""All keys, the current one first. A browser gets it with its second player."""
COOKIE_AGE = 400 * 24 * 3600  # The longest that browsers allow.
KEY = re.compile(r"[0-9a-f]{32}")
MAX_PLAYERS = 8
NEW_LINK_COOKIE = "kostky_new_link"
"""The server keeps no token of a private link, so a new one rides in a cookie to the page that shows it."""
NEW_LINK_PATH = "/me/link/"
NEW_LINK_SECONDS = 300


def keys_of(request: HttpRequest) -> list[str]:
    """The browser's keys, the current one first. Some may no longer open anything."""
    listed = request.COOKIES.get(LIST_COOKIE, "").split(".")[:MAX_PLAYERS]
    single = request.COOKIES.get(COOKIE, "")
    # Every move renews the single key, and its answer may arrive after a change of player in another tab.
    # No move writes the list, so the list says who is playing.
    keys = listed if single in listed else [single, *listed]
    return [key for key in dict.fromkeys(keys) if KEY.fullmatch(key)]


def key_of(request: HttpRequest) -> str:
    """The current player's key, or "" if the browser has none."""
    return next(iter(keys_of(request)), "")


def player_of(request: HttpRequest) -> Player | None:
    return _player_with(key_of(request))


def player_set_by(response: HttpResponse) -> Player | None:
    """The player whom this answer makes the browser's current one, if it does so."""
    cookie = response.cookies.get(COOKIE)
    return _player_with(cookie.value) if cookie else None


def _player_with(key: str) -> Player | None:
    return Player.objects.filter(browsers__key_hash=hashed(key)).first() if key else None


def players_by_key(request: HttpRequest) -> dict[str, Player]:
    """The keys that still work, the current one first. After a merge, two can open the same player."""
    keys = {hashed(key): key for key in keys_of(request)}
    browsers = Browser.objects.filter(key_hash__in=keys).select_related("player")
    players = {browser.key_hash: browser.player for browser in browsers}
    return {key: players[key_hash] for key_hash, key in keys.items() if key_hash in players}


def players_of(request: HttpRequest) -> list[Player]:
    """All of the browser's players, the oldest first."""
    return sorted(set(players_by_key(request).values()), key=lambda player: player.pk)


def remember(response: HttpResponse, key: str) -> HttpResponse:
    """Renews the current key. To change who is playing, use `sign_ins.remember`."""
    _set(response, COOKIE, key)
    return response


def store(request: HttpRequest, response: HttpResponse, keys: list[str]) -> HttpResponse:
    """Has the browser hold exactly these keys, with the first as the current one."""
    _set(response, COOKIE, keys[0] if keys else "")
    if len(keys) > 1 or LIST_COOKIE in request.COOKIES:
        _set(response, LIST_COOKIE, ".".join(keys))
    return response


def carry_new_link(response: HttpResponse, token: str) -> None:
    response.set_cookie(
        NEW_LINK_COOKIE,
        token,
        max_age=NEW_LINK_SECONDS,
        path=NEW_LINK_PATH,
        httponly=True,
        samesite="Strict",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def forget_new_link(response: HttpResponse) -> None:
    response.delete_cookie(NEW_LINK_COOKIE, path=NEW_LINK_PATH, samesite="Strict")


def _set(response: HttpResponse, name: str, value: str) -> None:
    if not value:
        response.delete_cookie(name, samesite="Lax")
        return
    response.set_cookie(
        name, value, max_age=COOKIE_AGE, httponly=True, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE
    )
