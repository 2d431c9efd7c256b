"""Makes the random tags, ids and codes of players, games and rooms, and players' keys."""

import secrets

# It has no vowels, so that it spells no word, and no character that looks like another.
ALPHABET = "23456789bcdfghjkmnpqrstvwxz"
CODE_LENGTH = 8
KEY_LENGTH = 24  # 114 bits.


def new_tag() -> str:
    return _random(6)


def new_slug() -> str:
    return _random(22)


def new_code() -> str:
    return _random(CODE_LENGTH)


def new_key() -> str:
    return _random(KEY_LENGTH)


def _random(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))
