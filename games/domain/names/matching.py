"""Finds a blocked word in a name, however it is disguised. Nothing here asks the database."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from games.domain.names.folding import STAR, whole_words
from games.domain.names.reading import Sign, SignKind, is_boundary, is_cyrillic, signs_of
from games.domain.names.respelling import loose_signs_of, with_pairs_joined
from games.models.names import BEGINNING_LENGTH, BlockedWord

# Shorter words hide in too many innocent ones.
DISTINCTIVE_LENGTH = 4
SHORTEST_DOUBTFUL = 3
# Up to this length, one doubled letter or a missing accent may make a name of a word: Tiits, Pico.
LONGEST_NEAR_A_NAME = 4
# Up to this length, the parts of a name may spell a word by chance: Mr. Dam.
LONGEST_ACROSS_WORDS = 6


class Judgement(IntEnum):
    FINE = 0
    DOUBTFUL = 1
    REFUSED = 2


class Word(NamedTuple):
    """A blocked word, as it is looked for."""

    letters: str
    is_stem: bool
    is_phrase: bool
    has_accents: bool

    @classmethod
    def of(cls, blocked: BlockedWord) -> "Word":
        letters = blocked.folded.removesuffix(STAR)
        has_accents = letters.isascii() and not blocked.word.isascii()
        return cls(letters, letters != blocked.folded, " " in blocked.word, has_accents)


class Match(NamedTuple):
    start: int
    end: int
    repeats: int  # How many of its signs only repeat a letter: two in "baaad".


class Reading:
    """A name, taken apart once so that many words can be looked for in it."""

    def __init__(self, name: str) -> None:
        self.whole_words = whole_words(name)
        self.signs = signs_of(name)
        self.loose_signs = loose_signs_of(name)

    def beginnings(self) -> set[str]:
        """The first letters of every word that could be found here. No other word needs to be tried."""
        found = {word[:BEGINNING_LENGTH] for word in self.whole_words}
        for signs in (self.signs, self.loose_signs):
            for start in range(len(signs)):
                found |= _beginnings_of(signs[start:])
        return found

    def judgement(self, blocked: BlockedWord) -> Judgement:
        word = Word.of(blocked)
        matches = list(_matches(word.letters, self.signs))
        may_be_innocent = any(_reads_as_a_name(self.signs[start:end], word) for start, end, _ in matches)
        if word.letters in self.whole_words and not may_be_innocent:
            return Judgement.REFUSED
        judgement = max((_judge(self.signs, match, word) for match in matches), default=Judgement.FINE)
        if judgement is Judgement.FINE and self._sounds_like(word):
            return Judgement.DOUBTFUL
        return judgement

    def _sounds_like(self, word: Word) -> bool:
        signs = self.loose_signs
        matches = _matches(with_pairs_joined(word.letters), signs)
        return any(_judge(signs, match, word) is Judgement.REFUSED for match in matches)


def _beginnings_of(signs: list[Sign]) -> set[str]:
    found = set(signs[0].readings)
    growing = set(found)
    for sign in signs[1:]:
        longer = {
            text + letter
            for text in growing
            for letter in sign.readings
            if is_cyrillic(letter) == is_cyrillic(text[0])
        }
        found |= longer
        waiting = {text for text in growing if text[-1] in sign.readings or sign.kind is SignKind.PUNCTUATION}
        growing = waiting | {text for text in longer if len(text) < BEGINNING_LENGTH}
        if not growing:
            break
    return found


def _matches(word: str, signs: list[Sign]) -> Iterator[Match]:
    """Each run of signs that spells the word, with any letter repeated and any punctuation skipped."""
    for start, first in enumerate(signs):
        if word[:1] not in first.readings:
            continue
        # Each way to read the signs so far, as the number of letters spelled and the number of repeats.
        ways = {(0, 0)}
        for end, sign in enumerate(signs[start:], start + 1):
            read = _read_on(ways, word, sign)
            yield from (Match(start, end, repeats) for spelled, repeats in read if spelled == len(word))
            may_be_skipped = sign.kind is SignKind.PUNCTUATION and end > start + 1
            ways = read | ways if may_be_skipped else read
            if not ways:
                break


def _read_on(ways: set[tuple[int, int]], word: str, sign: Sign) -> set[tuple[int, int]]:
    read = set()
    for spelled, repeats in ways:
        if spelled < len(word) and word[spelled] in sign.readings:
            read.add((spelled + 1, repeats))
        if spelled and word[spelled - 1] in sign.readings:
            read.add((spelled, min(repeats + 1, 2)))  # More than two are judged as two.
    return read


def _judge(signs: list[Sign], match: Match, word: Word) -> Judgement:
    found = signs[match.start : match.end]
    has_letters = any(sign.kind in (SignKind.LETTER, SignKind.PICTURE) for sign in found)
    if not has_letters or _splits_number(signs, match.start) or _splits_number(signs, match.end):
        return Judgement.FINE  # A number is read as letters whole or not at all, and never on its own.

    begins_word = _is_edge(signs, match.start, inner=found[0])
    ends_word = _is_edge(signs, match.end, inner=found[-1])
    is_unbroken = not any(sign.after_gap for sign in found[1:])
    has_one_double = match.repeats == 1
    is_short = len(word.letters) < DISTINCTIVE_LENGTH

    # A stem takes any ending, but "P. R. Dvořák" does not begin with "prd".
    takes_ending = word.is_stem and (is_unbroken or word.is_phrase)
    if begins_word and (ends_word or takes_ending):
        may_be_ornament = found[0].folded == STAR or found[-1].folded in (STAR, "!")
        may_be_another_word = has_one_double and len(word.letters) <= LONGEST_NEAR_A_NAME
        may_be_innocent = may_be_ornament or may_be_another_word or _reads_as_a_name(found, word)
        return Judgement.DOUBTFUL if may_be_innocent else Judgement.REFUSED

    stands_out = not is_short or (begins_word and len(word.letters) >= SHORTEST_DOUBTFUL)
    ends_in_number = found[-1].kind is SignKind.DIGIT and ends_word
    if stands_out and is_unbroken and not has_one_double and not ends_in_number:
        return Judgement.DOUBTFUL
    return Judgement.FINE


def _reads_as_a_name(found: list[Sign], word: Word) -> bool:
    """It has the capitals of a name, and is the word only once its parts are joined or accents are added."""
    if word.is_phrase or "".join(sign.folded for sign in found) != word.letters:
        return False
    later_initials = [
        sign.typed
        for before, sign in pairwise(found)
        if sign.after_gap or (sign.changes_case and before.typed.islower())
    ]
    if later_initials:
        is_spelled_out = len(later_initials) == len(found) - 1
        has_capitals = all(initial.isupper() for initial in later_initials)
        return has_capitals and not is_spelled_out and len(word.letters) <= LONGEST_ACROSS_WORDS
    typed = "".join(sign.typed for sign in found)
    lacks_accents = word.has_accents and typed.isascii()
    return typed.istitle() and lacks_accents and len(word.letters) <= LONGEST_NEAR_A_NAME


def _splits_number(signs: list[Sign], position: int) -> bool:
    return not is_boundary(signs, position) and signs[position].kind is SignKind.DIGIT


def _is_edge(signs: list[Sign], position: int, inner: Sign) -> bool:
    """Whether a match that begins or ends here, with this sign, begins or ends a word."""
    if not is_boundary(signs, position):
        return False
    if position in (0, len(signs)) or signs[position].after_gap or signs[position].changes_case:
        return True
    # A digit that is read as a letter joins the letters beside it: Pic4sso is one word.
    touches_letter = SignKind.LETTER in (signs[position - 1].kind, signs[position].kind)
    return inner.kind is SignKind.LETTER or not touches_letter
