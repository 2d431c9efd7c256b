"""Who is asking. Each browser holds a random key in a cookie, and only the key's hash is stored."""

import hashlib
import re
import secrets

from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse

from games.models import Browser, Player

COOKIE = "kostky_player"
COOKIE_AGE = 400 * 24 * 3600  # The longest that browsers allow.
KEY = re.compile(r"[0-9a-f]{32}")


def new_key() -> str:
    return secrets.token_hex(16)


def hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def key_of(request: HttpRequest) -> str:
    """The browser's key, or "" if it has none."""
    key = request.COOKIES.get(COOKIE, "")
    return key if KEY.fullmatch(key) else ""


def player_of(request: HttpRequest) -> Player | None:
    key = key_of(request)
    return Player.objects.filter(browsers__key_hash=hashed(key)).first() if key else None


def recognise(request: HttpRequest) -> tuple[Player, str]:
    """The player who asks and their browser's key. A stranger becomes a new player."""
    if player := player_of(request):
        return player, key_of(request)
    player = new_player()
    return player, add_browser(player)


def new_player() -> Player:
    while True:
        try:
            with transaction.atomic():
                return Player.objects.create()
        except IntegrityError:  # The random tag is taken.
            continue


def add_browser(player: Player) -> str:
    key = new_key()
    Browser.objects.create(player=player, key_hash=hashed(key))
    return key


def lock(player_id: int) -> Player:
    """The player as they are now, reserved until the transaction ends.

    Whatever changes several of a player's rows takes this lock first, so no two such changes interleave.
    """
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


def lock_both(one_id: int, other_id: int) -> tuple[Player, Player]:
    """Everyone takes two locks in the same order, so nobody can deadlock on them."""
    locked = {pk: lock(pk) for pk in sorted([one_id, other_id])}
    return locked[one_id], locked[other_id]


def remember(response: HttpResponse, key: str) -> HttpResponse:
    response.set_cookie(
        COOKIE, key, max_age=COOKIE_AGE, httponly=True, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE
    )
    return response
