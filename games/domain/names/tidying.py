"""Turns typed text into the name to store, without invisible characters or tall stacks of accents."""

import unicodedata

import regex

JOINERS = r"\u200c\u200d"
# Hangul fillers and the blank Braille cell draw nothing, although Unicode does not call them white space.
INVISIBLE = r"\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800"
# These placeholders for an object, a note or a hieroglyph draw nothing either. They cannot be added to
# INVISIBLE, because `fold` uses that, and the stored hashes would no longer match.
PLACEHOLDERS = regex.compile(r"[\ufffc\u303f\U0001d159\U00013441\U00013442\U00016fe4]")
# Invisible characters that change how their neighbours are drawn are kept. All others are removed.
SHAPING = (
    r"\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f"  # the flag of a region, such as Wales
    rf"|[^\s{INVISIBLE}](?:\p{{Variation_Selector}}[{JOINERS}]?|[{JOINERS}])"
)
INVISIBLES = regex.compile(rf"({SHAPING})|[{INVISIBLE}]")
# Emoji and cursive or Indic scripts need joiners. In these scripts they only hide a word.
IDLE_JOINERS = regex.compile(rf"(?<=[\p{{Latin}}\p{{Cyrillic}}\p{{Greek}}\p{{P}}0-9]\p{{M}}*)[{JOINERS}]")
STRAY_ACCENTS = regex.compile(rf"(?<=^| )[\p{{M}}{JOINERS}]+")

MOST_ACCENTS = 3
MOST_OWN_SIGNS = 7  # A Burmese syllable can have three medials, two vowel signs and two marks of tone.
STACK = regex.compile(rf"(?P<first>(?:\p{{M}}[{JOINERS}]?){{{MOST_ACCENTS}}})[\p{{M}}{JOINERS}]+")


def tidy(typed: str) -> str:
    """Returns the name as it is stored and shown. The result is empty if nothing in it can be seen."""
    name = _without_invisibles(PLACEHOLDERS.sub("", typed))
    # Normalising sorts each stack of accents, so a huge stack is shortened first.
    return _normalised(STACK.sub(_shorten_stack, name))


def tidy_as_in_1_0(typed: str) -> str:
    """Returns what Kostky 1.0 would have stored for this text.

    The masks and blocked words that were saved by that release match a name only in that form.
    """
    return _normalised(STACK.sub(r"\g<first>", _without_invisibles(typed)))


def _without_invisibles(typed: str) -> str:
    name = INVISIBLES.sub(r"\1", " ".join(typed.split()))
    return STRAY_ACCENTS.sub("", IDLE_JOINERS.sub("", name))


def _normalised(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _shorten_stack(stack: regex.Match[str]) -> str:
    """Shortens a stack of accents to three, unless they are all signs of the letter's own script."""
    letter = stack.string[stack.start() - 1]
    signs = list(dict.fromkeys(regex.findall(r"\p{M}", stack[0])))
    are_its_own = all(_script_of(sign) == _script_of(letter) for sign in signs)
    if are_its_own and len(signs) > MOST_ACCENTS:
        return "".join(signs[:MOST_OWN_SIGNS])
    return stack["first"]


def _script_of(character: str) -> str:
    """Returns the character's script, which is the first word of its Unicode name: MYANMAR SIGN ASAT."""
    return unicodedata.name(character, "").partition(" ")[0]
