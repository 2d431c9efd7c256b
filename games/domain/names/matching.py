"""Looks for a blocked word in a name, however it is disguised. Nothing here uses the database."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from games.domain.names.folding import STAR, whole_words
from games.domain.names.reading import Sign, SignKind, is_boundary, is_cyrillic, signs_of
from games.domain.names.respelling import loose_signs_of, with_pairs_joined
from games.models.names import BEGINNING_LENGTH, BlockedWord

# A word shorter than this is found by chance inside too many innocent ones.
DISTINCTIVE_LENGTH = 4
SHORTEST_DOUBTFUL = 3
# A word this short may become a real name with one letter doubled or an accent left out: Tiits, Pico.
LONGEST_NEAR_A_NAME = 4
# A word this short may be spelled by chance across the parts of a name: Mr. Dam.
LONGEST_ACROSS_WORDS = 6


class Judgement(IntEnum):
    """What becomes of a name. A doubtful name is accepted, but it is queued for a moderator."""

    FINE = 0
    DOUBTFUL = 1
    REFUSED = 2


class Word(NamedTuple):
    """A blocked word, in the form in which it is looked for."""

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
    """A run of signs that spells a blocked word."""

    start: int
    end: int
    repeats: int  # How many of its signs only repeat a letter: two in "baaad".


class Reading:
    """A name that has been split into signs once, so that many words can be looked for in it."""

    def __init__(self, name: str) -> None:
        self.whole_words = whole_words(name)
        self.signs = signs_of(name)
        self.loose_signs = loose_signs_of(name)

    def beginnings(self) -> set[str]:
        """Returns the first letters of every word that could be found in this name.

        A blocked word that begins otherwise does not have to be tried.
        """
        found = {word[:BEGINNING_LENGTH] for word in self.whole_words}
        for signs in (self.signs, self.loose_signs):
            for start in range(len(signs)):
                found |= _beginnings_of(signs[start:])
        return found

    def judgement(self, blocked: BlockedWord) -> Judgement:
        """Returns whether this blocked word refuses the name, makes it doubtful, or is not in it."""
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
        """Whether the name has the word when its letters are read by their sound."""
        signs = self.loose_signs
        matches = _matches(with_pairs_joined(word.letters), signs)
        return any(_judge(signs, match, word) is Judgement.REFUSED for match in matches)


def _beginnings_of(signs: list[Sign]) -> set[str]:
    """Returns every way to read the first few letters of a word that starts at the first sign."""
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
    """Yields each run of signs that spells the word. Letters may be repeated, and punctuation is skipped."""
    for start, first in enumerate(signs):
        if word[:1] not in first.readings:
            continue
        # Each pair is one way to read the signs so far: how many letters are spelled, and how many repeated.
        ways = {(0, 0)}
        for end, sign in enumerate(signs[start:], start + 1):
            read = _after_sign(ways, word, sign)
            yield from (Match(start, end, repeats) for spelled, repeats in read if spelled == len(word))
            may_be_skipped = sign.kind is SignKind.PUNCTUATION and end > start + 1
            ways = read | ways if may_be_skipped else read
            if not ways:
                break


def _after_sign(ways: set[tuple[int, int]], word: str, sign: Sign) -> set[tuple[int, int]]:
    """Returns the ways of reading that remain when this sign is the next letter, or repeats the last one."""
    read = set()
    for spelled, repeats in ways:
        if spelled < len(word) and word[spelled] in sign.readings:
            read.add((spelled + 1, repeats))
        if spelled and word[spelled - 1] in sign.readings:
            read.add((spelled, min(repeats + 1, 2)))  # More than two are judged as two.
    return read


def _judge(signs: list[Sign], match: Match, word: Word) -> Judgement:
    """Decides from its surroundings whether one match refuses the name, raises a doubt, or is chance."""
    found = signs[match.start : match.end]
    has_letters = any(sign.kind in (SignKind.LETTER, SignKind.PICTURE) for sign in found)
    if not has_letters or _splits_number(signs, match.start) or _splits_number(signs, match.end):
        # Digits count as letters only if the whole number does, and never without real letters.
        return Judgement.FINE

    begins_word = _is_end_of_word(signs, match.start, inner=found[0])
    ends_word = _is_end_of_word(signs, match.end, inner=found[-1])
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
    """Whether the match may be a real name that only happens to spell the word.

    That is so if it is capitalised like a name, and becomes the word only when its parts are joined (Mr. Dam)
    or when accents are added to it (Pico).
    """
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
    """Whether this position lies between two digits of one number."""
    return not is_boundary(signs, position) and signs[position].kind is SignKind.DIGIT


def _is_end_of_word(signs: list[Sign], position: int, inner: Sign) -> bool:
    """Whether a word of the name begins or ends at this position. `inner` is the match's sign next to it."""
    if not is_boundary(signs, position):
        return False
    if position in (0, len(signs)) or signs[position].after_gap or signs[position].changes_case:
        return True
    # A digit that is read as a letter joins the letters beside it: Pic4sso is one word.
    touches_letter = SignKind.LETTER in (signs[position - 1].kind, signs[position].kind)
    return inner.kind is SignKind.LETTER or not touches_letter
