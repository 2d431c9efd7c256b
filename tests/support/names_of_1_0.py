"""How Kostky 1.0 stored and compared names. Its databases hold the results, so this copy never changes."""

import hashlib
import unicodedata

import regex

MAX_LENGTH = 24
JOINERS = r"\u200c\u200d"
# Hangul fillers and the blank Braille cell draw nothing, yet are no white space.
INVISIBLE = r"\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800"
# Invisible characters that shape what stands beside them: these stay, and all others go.
SHAPING = (
    r"\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f"  # the flag of a region, such as Wales
    rf"|[^\s{INVISIBLE}](?:\p{{Variation_Selector}}[{JOINERS}]?|[{JOINERS}])"
)
INVISIBLES = regex.compile(rf"({SHAPING})|[{INVISIBLE}]")
# Emoji and cursive or Indic scripts need joiners. In these scripts they only hide a word.
IDLE_JOINERS = regex.compile(rf"(?<=[\p{{Latin}}\p{{Cyrillic}}\p{{Greek}}\p{{P}}0-9]\p{{M}}*)[{JOINERS}]")
STRAY_ACCENTS = regex.compile(rf"(?<=^| )[\p{{M}}{JOINERS}]+")
STACKED_ACCENTS = regex.compile(rf"((?:\p{{M}}[{JOINERS}]?){{3}})[\p{{M}}{JOINERS}]+")
ACCENTS = regex.compile(rf"[\p{{Script=Inherited}}{INVISIBLE}]")
STROKES = str.maketrans("łøđħı", "lodhi")
WORDS = regex.compile(r"[\p{L}\p{M}]+|\p{N}+")


def tidy(typed: str) -> str:
    name = INVISIBLES.sub(r"\1", " ".join(typed.split()))
    name = STRAY_ACCENTS.sub("", IDLE_JOINERS.sub("", name))
    # Bounding the stacks first keeps normalisation, which sorts them, quick on hostile input.
    name = unicodedata.normalize("NFC", STACKED_ACCENTS.sub(r"\1", name))
    return " ".join(name.split())


def fold(text: str) -> str:
    """The text without its case, accents and invisible characters."""
    return ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(STROKES)


def fold_word(word: str) -> str:
    """A blocked word in the form that `whole_words` gives."""
    return "".join(WORDS.findall(fold(word))) or fold(word).strip()


def whole_words(name: str) -> set[str]:
    """Each word and symbol of a name, and each run of neighbouring words, so that "b.a.d" reads as "bad"."""
    folded = fold(name)
    words = WORDS.findall(folded)[:MAX_LENGTH]
    runs = {"".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}
    return runs | set(regex.findall(r"\p{So}", folded))


def name_hash(name: str) -> str:
    """The same for names that differ only in case, accents, spaces or punctuation."""
    bare = regex.sub(r"[\p{P}\s]", "", fold(name)) or name
    return hashlib.sha256(bare.encode()).hexdigest()
