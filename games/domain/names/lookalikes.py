"""Finds the letters that a reader may take a character for, such as "o" for a zero."""

import unicodedata
from functools import lru_cache

from anyascii import anyascii
from confusable_homoglyphs.confusables import confusables_data

from games.domain.names.folding import fold

# Unicode has a list of characters that can be mistaken for each other. These are not on it, but they are
# alike enough for a reader to understand what is meant.
UNDERSTOOD_AS = {
    **{"0": "o", "1": "il", "2": "z", "3": "eз", "4": "aч", "5": "s", "6": "bgб", "7": "t", "8": "b"},
    **{"9": "g", "@": "a", "$": "s", "!": "il", "|": "il", "+": "t", "(": "c", "*": "aeiouy"},
    **{"€": "e", "£": "le", "¢": "c", "¥": "y", "§": "s", "¡": "i", "©": "c", "®": "r", "⭕": "o"},
    **{"l": "i", "I": "l", "v": "u", "V": "u", "k": "к", "ß": "b", "ӏ": "l"},
    **{"к": "k", "м": "m", "п": "n", "ь": "b", "Ь": "b", "ш": "w", "я": "r", "Я": "r", "И": "n", "є": "e"},
    **{"β": "b", "ε": "e", "η": "n", "κ": "k", "μ": "u", "τ": "t", "ω": "w", "Δ": "a", "Σ": "e"},
}
CYRILLIC = "абвгдеєжзиіклмнопрстуфхцчшщъыьэюя"


@lru_cache(maxsize=4096)
def letters_like(character: str) -> frozenset[str]:
    """Returns the Latin and Cyrillic letters, folded, that look like this character as it is written."""
    bare = unicodedata.normalize("NFKD", character)[0]
    latin = _latin_like(character) | _latin_like(bare)
    cyrillic = {
        letter for letter in CYRILLIC if bare in _confused_with(letter) + _confused_with(letter.upper())
    }
    return frozenset(latin | cyrillic | set(UNDERSTOOD_AS.get(bare, "")))


def _latin_like(character: str) -> set[str]:
    if character.isascii():
        return set()
    twins = [character, *_confused_with(character)]
    letters = {_plain_latin(twin) for twin in twins} - {""}
    # Unicode lists every upright stroke as a lookalike of the small L, even the capital I.
    return letters | {"i"} if "l" in twins else letters


def _confused_with(character: str) -> list[str]:
    # The library wraps right-to-left characters in marks of direction.
    twins = confusables_data.get(character) or confusables_data.get(f"\u200e{character}\u200e", [])
    return [twin["c"] for twin in twins]


def _plain_latin(twin: str) -> str:
    """Returns the plain letter behind a decorated Latin one, such as a boxed letter, or else ""."""
    name = unicodedata.name(twin[0], "")
    if "LATIN" not in name and "REGIONAL INDICATOR" not in name:
        return ""
    letter = fold(anyascii(twin)).strip("()")
    return letter if len(letter) == 1 and letter.isalpha() else ""
