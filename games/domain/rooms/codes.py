"""A room's code, as people type it and as a form makes it."""

import re
import unicodedata

from django.utils.crypto import salted_hmac

from games.models.ids import ALPHABET, CODE_LENGTH

CODE = re.compile(f"[{ALPHABET}]{{{CODE_LENGTH}}}")
IN_A_LINK = re.compile(r"/rooms/([^/?#\s]+)")
# Spaces, dashes of any length, and the invisible marks that a chat app copies along with a text.
IGNORED_CATEGORIES = ("Zs", "Pd", "Cf", "Cc")


def parse(typed: str) -> str | None:
    """The code in what was typed or pasted, or None if that cannot be one."""
    text = unicodedata.normalize("NFKC", typed[:200]).lower()
    link = IN_A_LINK.search(text)
    if link:
        text = link[1]
    code = "".join(sign for sign in text if unicodedata.category(sign) not in IGNORED_CATEGORIES)
    return code if CODE.fullmatch(code) else None


def derived_from(*parts: str) -> str:
    """A code that nobody can foresee, but that is the same for the same parts."""
    digest = salted_hmac("games.codes", repr(parts), algorithm="sha256").digest()
    number = int.from_bytes(digest)
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))
