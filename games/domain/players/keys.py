"""The random keys in cookies and private links. Only their hashes are stored."""

import hashlib
import secrets

from django.utils.crypto import salted_hmac

from games.models import Browser, Player

KEY_BYTES = 16


def new_key() -> str:
    return secrets.token_hex(KEY_BYTES)


def derived_key(*parts: str) -> str:
    """The same for the same parts, one of which must be random and secret."""
    return salted_hmac("games.keys", "\n".join(parts), algorithm="sha256").hexdigest()[: 2 * KEY_BYTES]


def hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def add_browser(player: Player, key: str = "") -> str:
    """Gives the browser's key, a random one by default. Raises `IntegrityError` if the key is in use."""
    key = key or new_key()
    Browser.objects.create(player=player, key_hash=hashed(key))
    return key


def has_no_way_back(player: Player) -> bool:
    """They have games, and no private link that would open them in a browser that has forgotten them."""
    return player.games.exists() and not player.links.exists()
