"""Knows a masked name when it returns in disguise.

Only its hash is kept, so each likely original of the new name is hashed and looked up.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, islice, product

import regex

from games.domain.names import words
from games.domain.names.folding import STAR, name_hash
from games.domain.names.reading import CHARACTERS, Sign, SignKind, is_cyrillic, signs_of
from games.domain.names.respelling import loose_signs_of
from games.models import RefusedName

MOST_SPELLINGS = 64  # For each alphabet. Every sign with two readings doubles their number.
# A masked Eva says nothing of Eva Nová. A longer name is more likely to be the same one again.
SHORTEST_TELLING_PART = 5
LONGEST_NAME = 40  # In signs. One ligature can unfold into 18, and each part costs a hash.
LETTER = regex.compile(r"(?!\p{Emoji})\p{L}")  # To Unicode, the emoji for information is a letter.
STRETCHED = regex.compile(r"(\p{L})\1{2,}")
NUMBERED = regex.compile(r"(?P<stem>.*\p{L}[^0-9]*)(?P<number>[0-9]+)\P{L}*")


def is_masked(name: str) -> bool:
    """Whether this is a masked name, perhaps with digits or emoji around it, or with other signs in it."""
    if _any_masked([name]):
        return True
    originals = [*_trimmed(name), *_spellings(signs_of(name))]
    return _any_masked(originals) and not words.is_allowed(name)


def resembles_masked(name: str) -> bool:
    """Whether a masked name is a part of this one, or differs from it too little to be sure."""
    with_one_double_undone = [
        name[: double.start()] + name[double.start() + 1 :] for double in regex.finditer(r"(?i)(.)\1", name)
    ]
    signs = signs_of(name)
    in_letters = next(_spellings(signs, read_last_number=True), "")
    guesses = [
        *_parts("".join(sign.folded for sign in signs)),
        *_parts(in_letters),
        *with_one_double_undone,
        *_spellings(loose_signs_of(name)),
    ]
    telling = [guess for guess in guesses if len(guess) >= SHORTEST_TELLING_PART]
    originals = [*telling, *_spellings(signs, read_last_number=True), *_renumbered(name)]
    return _any_masked(originals) and not words.is_allowed(name)


def _any_masked(names: Iterable[str]) -> bool:
    return RefusedName.objects.filter(name_hash__in={name_hash(name) for name in set(names) if name}).exists()


def _trimmed(name: str) -> Iterator[str]:
    """The name with ever more taken off its ends. Its letters stay, or else its digits, or else one emoji."""
    characters = CHARACTERS.findall(name)
    letters = [index for index, character in enumerate(characters) if LETTER.match(character)]
    digits = [index for index, character in enumerate(characters) if character[0].isdigit()]
    kept = letters or digits or [0]
    for start in range(kept[0] + 1):
        for end in range(kept[-1] + 1, len(characters) + 1):
            yield "".join(characters[start:end])


def _renumbered(name: str) -> Iterator[str]:
    """The name with the number before its own, and with each other last digit: Pepa7 returns as Pepa8."""
    if match := NUMBERED.fullmatch(name):
        stem, number = match["stem"], match["number"]
        yield f"{stem}{int(number) - 1}"
        yield from (f"{stem}{number[:-1]}{digit}" for digit in range(10))


def _spellings(signs: list[Sign], *, read_last_number: bool = False) -> Iterator[str]:
    """The name in plain Latin and in plain Cyrillic letters, with stretched letters and without."""
    letters = [index for index, sign in enumerate(signs) if sign.kind in (SignKind.LETTER, SignKind.PICTURE)]
    if not letters:
        return
    before, inside, after = signs[: letters[0]], signs[letters[0] : letters[-1] + 1], signs[letters[-1] + 1 :]
    ending_as_typed = "".join(sign.folded for sign in after)  # The masked name may have ended so too.
    # Jan4 is more likely a Jan than a Jana, but whoever writes J4n4 means both digits as letters.
    if not read_last_number and all(sign.kind is not SignKind.DIGIT for sign in inside):
        after = [sign for sign in after if sign.kind is not SignKind.DIGIT]
    for cyrillic in (False, True):
        beginnings = _choices_at_end(before[-1], cyrillic) if before else [""]
        endings = _choices_at_end(after[0], cyrillic) if after else [""]
        middle = [_choices(sign, cyrillic) for sign in inside]
        choices = [beginnings, *middle, sorted({*endings, ending_as_typed})]
        for chosen in islice(product(*choices), MOST_SPELLINGS):
            spelling = "".join(chosen)
            yield from (spelling, STRETCHED.sub(r"\1", spelling), STRETCHED.sub(r"\1\1", spelling))


def _choices(sign: Sign, cyrillic: bool) -> list[str]:
    """What to write for a sign in one of the two alphabets, the likeliest first."""
    is_of_alphabet = is_cyrillic if cyrillic else str.isascii
    letters = [letter for letter in sign.readings if letter.isalpha() and is_of_alphabet(letter)]
    letters.sort(key=lambda letter: (letter != sign.folded, letter))
    if sign.kind is SignKind.LETTER:
        return letters or [sign.folded]
    return [*letters, ""]


def _choices_at_end(sign: Sign, cyrillic: bool) -> list[str]:
    return [""] if sign.folded in (STAR, "!") else _choices(sign, cyrillic)


def _parts(text: str) -> Iterator[str]:
    for start, end in combinations(range(min(len(text), LONGEST_NAME) + 1), 2):
        yield text[start:end]
