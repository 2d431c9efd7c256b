"""Makes the forms in which names and words are compared. To fold a text is to remove its case and accents.

Databases store these forms and their hashes, so the results of these functions must never change.
"""

import hashlib
import unicodedata

import regex

from games.domain.names.tidying import INVISIBLE

ACCENTS = regex.compile(rf"[\p{{Script=Inherited}}{INVISIBLE}]")
STROKES = str.maketrans("łøđħı", "lodhi")
WORDS = regex.compile(r"[\p{L}\p{M}]+|\p{N}+")
SPACES_AND_PUNCTUATION = regex.compile(r"[\p{P}\s]")
MOST_WORDS = 24

STAR = "*"
SHORTEST_STEM = 3


def fold(text: str) -> str:
    """Returns the text without its case, accents and invisible characters."""
    return ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(STROKES)


def fold_word(word: str) -> str:
    """Folds a word or a phrase and joins its parts, so that it can be looked up in `whole_words`."""
    return "".join(WORDS.findall(fold(word))) or fold(word).strip()


def fold_blocked_word(word: str) -> str:
    """Returns the value for `BlockedWord.folded`. A stem such as `prd*` keeps its star."""
    folded = fold_word(word)
    is_stem = word.endswith(STAR) and len(folded) >= SHORTEST_STEM
    return folded + STAR if is_stem else folded


def whole_words(name: str) -> set[str]:
    """Returns each word and symbol of a name, and each run of neighbouring words joined together.

    The runs are what makes "b.a.d" read as "bad".
    """
    folded = fold(name)
    words = WORDS.findall(folded)[:MOST_WORDS]
    runs = {"".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}
    return runs | set(regex.findall(r"\p{So}", folded))


def bare(name: str) -> str:
    """Returns the name without its case, accents, spaces and punctuation."""
    return SPACES_AND_PUNCTUATION.sub("", fold(name))


def name_hash(name: str) -> str:
    """Returns a hash that is the same for names that differ only in case, accents, spaces or punctuation."""
    return hashlib.sha256((bare(name) or name).encode()).hexdigest()
