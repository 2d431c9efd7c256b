"""Makes the random tokens that go into cookies and links. Only their hashes are stored."""

import hashlib
import re
import secrets

from django.utils.crypto import salted_hmac

from games.models import Browser, Player

TOKEN_BYTES = 16
TOKEN = re.compile(r"[0-9a-f]{32}")


def new_token() -> str:
    return secrets.token_hex(TOKEN_BYTES)


def derived_token(*parts: str) -> str:
    """Returns a token that is always the same for the same parts. One part must be random and secret."""
    return salted_hmac("games.tokens", "\n".join(parts), algorithm="sha256").hexdigest()[: 2 * TOKEN_BYTES]


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def add_browser(player: Player, token: str = "") -> str:
    """Signs a browser in as the player, and returns its token, which is random unless one is given.

    Raises `IntegrityError` if the token is already in use.
    """
    token = token or new_token()
    Browser.objects.create(player=player, token_hash=hashed(token), came_after_ban=player.banned)
    return token
