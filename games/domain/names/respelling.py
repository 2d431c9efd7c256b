"""Reads a name by its sound, as in pyča, kokod, qurva or phuck.

A word that is found only in this way makes the name doubtful, and never refuses it.
"""

from dataclasses import replace
from itertools import zip_longest

import regex

from games.domain.names.reading import Sign, signs_of

# Two letters that sound, or in the case of "rn" and "vv" look, like one.
PAIRS = {"ph": "f", "ck": "k", "rn": "m", "vv": "w"}
ANY_PAIR = regex.compile("|".join(PAIRS), regex.IGNORECASE | regex.ASCII)
SAME_SOUND = {"i": "y", "y": "i", "k": "cq", "q": "ck", "v": "w", "w": "v"}
# Voiced and voiceless consonants, which Czech tells apart before a vowel and seldom elsewhere.
OTHER_VOICE = {
    "b": "p",
    "p": "b",
    "d": "t",
    "t": "d",
    "g": "k",
    "k": "g",
    "v": "f",
    "f": "v",
    "z": "s",
    "s": "z",
}
VOWELS = frozenset("aeiouy")


def with_pairs_joined(text: str) -> str:
    """Replaces each pair of letters in `PAIRS` with the one letter that it sounds or looks like."""

    def letter(pair: regex.Match[str]) -> str:
        joined = PAIRS[pair[0].lower()]
        return joined.upper() if pair[0][0].isupper() else joined

    return ANY_PAIR.sub(letter, text)


def loose_signs_of(name: str) -> list[Sign]:
    """Returns the name's signs, each of which may also stand for the letters that sound like it."""
    signs = signs_of(with_pairs_joined(name))
    loose = []
    for sign, following in zip_longest(signs, signs[1:]):
        before_vowel = following and not following.after_gap and following.folded in VOWELS
        alike = SAME_SOUND.get(sign.folded, "")
        if not before_vowel:
            alike += OTHER_VOICE.get(sign.folded, "")
        loose.append(replace(sign, readings=sign.readings | set(alike)))
    return loose
