"""The random keys in cookies and private links. Only their hashes are stored."""

import hashlib
import secrets

from games.models import Browser, Player


def new_key() -> str:
    return secrets.token_hex(16)


def hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def add_browser(player: Player) -> str:
    key = new_key()
    Browser.objects.create(player=player, key_hash=hashed(key))
    return key
