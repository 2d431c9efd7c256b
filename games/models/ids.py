"""The random names by which players and games are known in public."""

import secrets

# No vowels, so that it spells no word, and nothing that looks like another character.
ALPHABET = "23456789bcdfghjkmnpqrstvwxz"


def new_tag() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(6))


def new_slug() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(22))
