"""The two cookies that say who is playing. A browser holds a random token for each of its players.

Browsers send the same cookies to every port of a machine. So a token that this site does not know may belong
to another Kostky, or to this one on its usual data folder. Such tokens are kept, and passed over.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.domain.players.tokens import TOKEN, hashed
from games.models import Browser, Player

COOKIE = "kostky_player"
"""Holds the current player's token."""
LIST_COOKIE = "kostky_players"
"""Holds all tokens, the most recently used first. A browser gets it with its second token."""
COOKIE_AGE = 400 * 24 * 3600  # The longest that browsers allow.
MAX_PLAYERS = 8
MAX_TOKENS = 3 * MAX_PLAYERS  # Of all sites together.
KEY_COOKIE = "kostky_new_key"
LINK_COOKIE = "kostky_new_link"
"""The server keeps only hashes, so a cookie carries a new key or link to the page that shows it."""
CARRIED_TO = "/me/link/"
CARRIED_SECONDS = 600
KNOWN_TOKENS = "known_tokens"
"""The request's attribute for the tokens that this site knew when it first looked them up."""


def tokens_of(request: HttpRequest) -> list[str]:
    """Returns all the browser's tokens, the most recently used first. This site may not know them all."""
    listed = request.COOKIES.get(LIST_COOKIE, "").split(".")[:MAX_TOKENS]
    single = request.COOKIES.get(COOKIE, "")
    # Every move renews the single token, and its answer may arrive after a change of player in another tab.
    # No move writes the list, so the list says who is playing.
    tokens = listed if single in listed else [single, *listed]
    return [token for token in dict.fromkeys(tokens) if TOKEN.fullmatch(token)]


def token_of(request: HttpRequest) -> str:
    """Returns the current player's token, or "" if there is none. A lone token is not looked up."""
    tokens = tokens_of(request)
    if len(tokens) > 1:
        tokens = _known_tokens(request)
    return next(iter(tokens), "")


def player_of(request: HttpRequest) -> Player | None:
    """Returns the current player, who is the first of the browser's players that this site knows."""
    return players_by_token(request).get(token_of(request))


def player_set_by(response: HttpResponse) -> Player | None:
    """Returns the player whom this answer makes the browser's current one, if it does so."""
    cookie = response.cookies.get(COOKIE)
    if not cookie or not cookie.value:
        return None
    return Player.objects.filter(browsers__token_hash=hashed(cookie.value)).first()


def players_by_token(request: HttpRequest) -> dict[str, Player]:
    """Returns the player of each token that works here, in order. After a merge, two can share a player."""
    tokens = {hashed(token): token for token in tokens_of(request)}
    browsers = Browser.objects.filter(token_hash__in=tokens).select_related("player") if tokens else []
    players = {browser.token_hash: browser.player for browser in browsers}
    found = {token: players[token_hash] for token_hash, token in tokens.items() if token_hash in players}
    vars(request).setdefault(KNOWN_TOKENS, list(found))
    return found


def _known_tokens(request: HttpRequest) -> list[str]:
    """Returns the tokens that worked here before this request changed anything."""
    if KNOWN_TOKENS not in vars(request):
        players_by_token(request)
    known: list[str] = vars(request)[KNOWN_TOKENS]
    return known


def players_of(request: HttpRequest) -> list[Player]:
    """Returns all of the browser's players, the oldest first."""
    return sorted(set(players_by_token(request).values()), key=lambda player: player.pk)


def remember(response: HttpResponse, token: str) -> HttpResponse:
    """Renews the current token. To change who is playing, use `sign_ins.remember`."""
    _set(response, COOKIE, token)
    return response


def store(request: HttpRequest, response: HttpResponse, tokens: list[str]) -> HttpResponse:
    """Makes these the browser's tokens for this site, the first being current, and keeps other sites' too."""
    left_out = [token for token in tokens_of(request) if token not in tokens]
    unknown = [token for token in left_out if token not in _known_tokens(request)]
    kept = [*tokens, *unknown][:MAX_TOKENS]
    _set(response, COOKIE, kept[0] if kept else "")
    if len(kept) > 1 or LIST_COOKIE in request.COOKIES:
        _set(response, LIST_COOKIE, ".".join(kept))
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
