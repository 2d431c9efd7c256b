"""Splits a name into signs as a reader would: what each character may stand for, and where words begin."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

import regex

from games.domain.names.folding import fold
from games.domain.names.lookalikes import letters_like

# This is three times the longest name. One ligature can unfold into 18 letters, and each costs time.
MOST_SIGNS = 120
CHARACTERS = regex.compile(r"\X")
# A change of case can divide words: PepaNovak, PEPANovak, P3p4Novak, PEPAnovak, xXpepa, JNovak.
CASE_CHANGE = regex.compile(r"(?<=\p{Ll})\p{Lu}|\p{Lu}(?=\p{Ll})|(?<=\p{Lu}{3}|xX)\p{Ll}")
TWO_SMALL_LETTERS = regex.compile(r"\p{Ll}{2}")


class SignKind(Enum):
    LETTER = auto()
    DIGIT = auto()
    PICTURE = auto()  # A symbol that looks like a letter, such as € or a letter in a box.
    PUNCTUATION = auto()  # A mark such as @ or !, which may stand for a letter or may only separate two.


@dataclass(frozen=True, slots=True)
class Sign:
    """One character of a name. `readings` are the letters that it may stand for."""

    typed: str
    folded: str
    readings: frozenset[str]
    kind: SignKind
    after_gap: bool
    changes_case: bool


def signs_of(name: str) -> list[Sign]:
    """Returns the name's signs. Spaces, emoji and most punctuation are not signs, but gaps between them."""
    case_changes = _case_changes(name)
    signs = []
    after_gap = True
    for position, character in enumerate(name):
        kind = _kind_of(character)
        folded = fold(character)
        if kind in (SignKind.PICTURE, SignKind.PUNCTUATION) and not letters_like(character):
            after_gap = after_gap or bool(folded)
            continue
        changes_case = position in case_changes
        for letter in folded:
            readings = letters_like(character) | {letter}
            signs.append(Sign(character, letter, readings, kind, after_gap, changes_case))
            after_gap = changes_case = False
    return signs[:MOST_SIGNS]


def is_boundary(signs: list[Sign], position: int) -> bool:
    """Whether one word may end and another begin just before this position."""
    if position in (0, len(signs)):
        return True
    before, after = signs[position - 1], signs[position]
    if after.after_gap or after.changes_case:
        return True
    return before.kind != after.kind or after.kind in (SignKind.PICTURE, SignKind.PUNCTUATION)


def is_cyrillic(letter: str) -> bool:
    return "\u0400" <= letter <= "\u04ff"


@lru_cache(maxsize=4096)
def _kind_of(character: str) -> SignKind:
    if character.isnumeric() and not character.isalpha():
        return SignKind.DIGIT
    if regex.match(r"[\p{L}\p{M}]", character):
        return SignKind.LETTER
    return SignKind.PUNCTUATION if character.isascii() else SignKind.PICTURE


def _case_changes(name: str) -> set[int]:
    """Returns the positions at which a change of case begins a new word."""
    if not TWO_SMALL_LETTERS.search(name):
        return set()  # In PiCaSsO the capitals divide nothing.
    return {found.start() for found in CASE_CHANGE.finditer(name)}
