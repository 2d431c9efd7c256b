"""Turns what was typed into the name to store, with nothing invisible and no tower of accents."""

import unicodedata

import regex

JOINERS = r"\u200c\u200d"
# Hangul fillers and the blank Braille cell draw nothing, yet are no white space.
INVISIBLE = r"\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800"
# Nor do these stand-ins for an object, a note or a hieroglyph. They are kept apart from INVISIBLE,
# because that shapes `fold`, and so the hashes that are stored.
PLACEHOLDERS = regex.compile(r"[\ufffc\u303f\U0001d159\U00013441\U00013442\U00016fe4]")
# Invisible characters that shape what stands beside them: these stay, and all others go.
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
    """The name as it is stored and shown. It is empty if nothing of it can be seen."""
    name = _without_invisibles(PLACEHOLDERS.sub("", typed))
    # Bounding the stacks first keeps normalisation, which sorts them, quick on hostile input.
    return _normalised(STACK.sub(_shorten_stack, name))


def tidy_as_in_1_0(typed: str) -> str:
    """What Kostky 1.0 stored for this text. Its masks and blocked words know a name only in that form."""
    return _normalised(STACK.sub(r"\g<first>", _without_invisibles(typed)))


def _without_invisibles(typed: str) -> str:
    name = INVISIBLES.sub(r"\1", " ".join(typed.split()))
    return STRAY_ACCENTS.sub("", IDLE_JOINERS.sub("", name))


def _normalised(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _shorten_stack(stack: regex.Match[str]) -> str:
    """A letter keeps the signs of its own script, once each. Any other stack is decoration, and is cut."""
    letter = stack.string[stack.start() - 1]
    signs = list(dict.fromkeys(regex.findall(r"\p{M}", stack[0])))
    are_its_own = all(_script_of(sign) == _script_of(letter) for sign in signs)
    if are_its_own and len(signs) > MOST_ACCENTS:
        return "".join(signs[:MOST_OWN_SIGNS])
    return stack["first"]


def _script_of(character: str) -> str:
    """Unicode's name for a character begins with its script, as in MYANMAR SIGN ASAT."""
    return unicodedata.name(character, "").partition(" ")[0]
