"""A room's code, as people type it and as a form makes it."""

import re

from django.utils.crypto import salted_hmac

from games.domain import typed_codes
from games.models.ids import ALPHABET, CODE_LENGTH

IN_A_LINK = re.compile(r"/(?:rooms|join)/([^/?#\s]+)", re.IGNORECASE)


def parse(typed: str) -> str | None:
    """The code in what was typed or pasted, or None if that cannot be one."""
    link = IN_A_LINK.search(typed)
    in_link = typed_codes.read(link[1], CODE_LENGTH) if link else None
    return in_link or typed_codes.read(typed, CODE_LENGTH)


def derived_from(*parts: str) -> str:
    """A code that nobody can foresee, but that is the same for the same parts."""
    digest = salted_hmac("games.codes", repr(parts), algorithm="sha256").digest()
    number = int.from_bytes(digest)
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))
