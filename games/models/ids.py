"""The random names by which players, games and rooms are known, and a player's key."""

import secrets

# No vowels, so that it spells no word, and nothing that looks like another character.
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
