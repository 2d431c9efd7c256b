"""Who is asking. A browser holds a random token for each of its players, in two cookies."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.domain.players.tokens import TOKEN, hashed
from games.models import Browser, Player

COOKIE = "kostky_player"
"""The current player's token."""
LIST_COOKIE = "kostky_players"
"""All tokens, the current one first. A browser gets it with its second player."""
COOKIE_AGE = 400 * 24 * 3600  # The longest that browsers allow.
MAX_PLAYERS = 8
KEY_COOKIE = "kostky_new_key"
LINK_COOKIE = "kostky_new_link"
"""The server keeps only hashes, so a new key or link rides in a cookie to the page that shows it."""
CARRIED_TO = "/me/link/"
CARRIED_SECONDS = 600


def tokens_of(request: HttpRequest) -> list[str]:
    """The browser's tokens, the current one first. Some may no longer open anything."""
    listed = request.COOKIES.get(LIST_COOKIE, "").split(".")[:MAX_PLAYERS]
    single = request.COOKIES.get(COOKIE, "")
    # Every move renews the single token, and its answer may arrive after a change of player in another tab.
    # No move writes the list, so the list says who is playing.
    tokens = listed if single in listed else [single, *listed]
    return [token for token in dict.fromkeys(tokens) if TOKEN.fullmatch(token)]


def token_of(request: HttpRequest) -> str:
    """The current player's token, or "" if the browser has none."""
    return next(iter(tokens_of(request)), "")


def player_of(request: HttpRequest) -> Player | None:
    return _player_with(token_of(request))


def player_set_by(response: HttpResponse) -> Player | None:
    """The player whom this answer makes the browser's current one, if it does so."""
    cookie = response.cookies.get(COOKIE)
    return _player_with(cookie.value) if cookie else None


def _player_with(token: str) -> Player | None:
    return Player.objects.filter(browsers__token_hash=hashed(token)).first() if token else None


def players_by_token(request: HttpRequest) -> dict[str, Player]:
    """The tokens that still work, the current one first. After a merge, two can open the same player."""
    tokens = {hashed(token): token for token in tokens_of(request)}
    browsers = Browser.objects.filter(token_hash__in=tokens).select_related("player")
    players = {browser.token_hash: browser.player for browser in browsers}
    return {token: players[token_hash] for token_hash, token in tokens.items() if token_hash in players}


def players_of(request: HttpRequest) -> list[Player]:
    """All of the browser's players, the oldest first."""
    return sorted(set(players_by_token(request).values()), key=lambda player: player.pk)


def remember(response: HttpResponse, token: str) -> HttpResponse:
    """Renews the current token. To change who is playing, use `sign_ins.remember`."""
    _set(response, COOKIE, token)
    return response


def store(request: HttpRequest, response: HttpResponse, tokens: list[str]) -> HttpResponse:
    """Has the browser hold exactly these tokens, with the first as the current one."""
    _set(response, COOKIE, tokens[0] if tokens else "")
    if len(tokens) > 1 or LIST_COOKIE in request.COOKIES:
        _set(response, LIST_COOKIE, ".".join(tokens))
    return response


def carry(response: HttpResponse, name: str, secret: str) -> None:
    response.set_cookie(
        name,
        secret,
        max_age=CARRIED_SECONDS,
        path=CARRIED_TO,
        httponly=True,
        samesite="Strict",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def forget_carried(response: HttpResponse) -> None:
    for name in (KEY_COOKIE, LINK_COOKIE):
        response.delete_cookie(name, path=CARRIED_TO, samesite="Strict")


def _set(response: HttpResponse, name: str, value: str) -> None:
    if not value:
        response.delete_cookie(name, samesite="Lax")
        return
    response.set_cookie(
        name, value, max_age=COOKIE_AGE, httponly=True, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE
    )
