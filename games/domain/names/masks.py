"""Recognises a masked name when someone types it again in disguise.

Only the hash of a masked name is stored. So this module guesses what the new name may have been made from,
and looks up the hash of each guess.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, islice, product

import regex

from games.domain.names import words
from games.domain.names.folding import STAR, name_hash
from games.domain.names.reading import CHARACTERS, Sign, SignKind, is_cyrillic, signs_of
from games.domain.names.respelling import loose_signs_of
from games.models import RefusedName

# This many are tried in each alphabet. Every sign with two readings doubles their number.
MOST_SPELLINGS = 64
# If Eva is masked, Eva Nová is probably someone else. A longer part is more likely to be the same name.
SHORTEST_PART_TO_MATCH = 5
LONGEST_NAME = 40  # Counted in signs. One ligature can unfold into 18, and every part must be hashed.
LETTER = regex.compile(r"(?!\p{Emoji})\p{L}")  # To Unicode, the emoji for information is a letter.
STRETCHED = regex.compile(r"(\p{L})\1{2,}")
NUMBERED = regex.compile(r"(?P<stem>.*\p{L}[^0-9]*)(?P<number>[0-9]+)\P{L}*")


def is_masked(name: str) -> bool:
    """Whether this is a masked name, perhaps with digits or emoji around it or with lookalikes in it."""
    if _any_masked([name]):
        return True
    originals = [*_trimmed(name), *_spellings(signs_of(name))]
    return _any_masked(originals) and not words.is_allowed(name)


def resembles_masked(name: str) -> bool:
    """Whether the name contains a masked name, or is so close to one that a moderator should look."""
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
    long_enough = [guess for guess in guesses if len(guess) >= SHORTEST_PART_TO_MATCH]
    originals = [*long_enough, *_spellings(signs, read_last_number=True), *_renumbered(name)]
    return _any_masked(originals) and not words.is_allowed(name)


def _any_masked(names: Iterable[str]) -> bool:
    return RefusedName.objects.filter(name_hash__in={name_hash(name) for name in set(names) if name}).exists()


def _trimmed(name: str) -> Iterator[str]:
    """Yields the name with every possible amount cut off its two ends.

    Its letters are never cut. If it has none, its digits are kept, and failing those its first character.
    """
    characters = CHARACTERS.findall(name)
    letters = [index for index, character in enumerate(characters) if LETTER.match(character)]
    digits = [index for index, character in enumerate(characters) if character[0].isdigit()]
    kept = letters or digits or [0]
    for start in range(kept[0] + 1):
        for end in range(kept[-1] + 1, len(characters) + 1):
            yield "".join(characters[start:end])


def _renumbered(name: str) -> Iterator[str]:
    """Yields the name with its last number changed a little, since a masked Pepa7 may come back as Pepa8."""
    if match := NUMBERED.fullmatch(name):
        stem, number = match["stem"], match["number"]
        yield f"{stem}{int(number) - 1}"
        yield from (f"{stem}{number[:-1]}{digit}" for digit in range(10))


def _spellings(signs: list[Sign], *, read_last_number: bool = False) -> Iterator[str]:
    """Yields the ways to spell the signs in plain Latin or Cyrillic letters, also with repeats removed."""
    letters = [index for index, sign in enumerate(signs) if sign.kind in (SignKind.LETTER, SignKind.PICTURE)]
    if not letters:
        return
    before, inside, after = signs[: letters[0]], signs[letters[0] : letters[-1] + 1], signs[letters[-1] + 1 :]
    ending_as_typed = "".join(sign.folded for sign in after)  # The masked name may have had the same ending.
    # Jan4 is more likely a Jan than a Jana, but whoever writes J4n4 means both digits as letters.
    if not read_last_number and all(sign.kind is not SignKind.DIGIT for sign in inside):
        after = [sign for sign in after if sign.kind is not SignKind.DIGIT]
    for cyrillic in (False, True):
        beginnings = _letters_for_end(before[-1], cyrillic) if before else [""]
        endings = _letters_for_end(after[0], cyrillic) if after else [""]
        middle = [_letters_for(sign, cyrillic) for sign in inside]
        choices = [beginnings, *middle, sorted({*endings, ending_as_typed})]
        for chosen in islice(product(*choices), MOST_SPELLINGS):
            spelling = "".join(chosen)
            yield from (spelling, STRETCHED.sub(r"\1", spelling), STRETCHED.sub(r"\1\1", spelling))


def _letters_for(sign: Sign, cyrillic: bool) -> list[str]:
    """Returns the letters of one alphabet that the sign may stand for, the likeliest first."""
    is_of_alphabet = is_cyrillic if cyrillic else str.isascii
    letters = [letter for letter in sign.readings if letter.isalpha() and is_of_alphabet(letter)]
    letters.sort(key=lambda letter: (letter != sign.folded, letter))
    if sign.kind is SignKind.LETTER:
        return letters or [sign.folded]
    return [*letters, ""]


def _letters_for_end(sign: Sign, cyrillic: bool) -> list[str]:
    """Does the same for a sign just before or after the letters, where * and ! are only decoration."""
    return [""] if sign.folded in (STAR, "!") else _letters_for(sign, cyrillic)


def _parts(text: str) -> Iterator[str]:
    """Yields every part of the text, up to the length of the longest name."""
    for start, end in combinations(range(min(len(text), LONGEST_NAME) + 1), 2):
        yield text[start:end]
