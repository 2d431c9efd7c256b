"""The random names by which players, games and rooms are known in public."""

import secrets

# No vowels, so that it spells no word, and nothing that looks like another character.
ALPHABET = "23456789bcdfghjkmnpqrstvwxz"
CODE_LENGTH = 8


def new_tag() -> str:
    return _random(6)


def new_slug() -> str:
    return _random(22)


def new_code() -> str:
    return _random(CODE_LENGTH)


def _random(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))
