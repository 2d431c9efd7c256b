"""Numbering that gives itself away by counting on: 1, 2, 3 or a, b, c or I, II, III."""

from itertools import pairwise

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LABEL = regex.compile(
    r"""
    # At the start of a line: 1. or 1; or #1 or 1 word, but not 7.B or 2.1 word.
      ^ [#(\[]? (?P<count>\d{1,4}) (?: \.(?![\d.]+\h|\w$) | [)\]:,;] | (?=\h|$) ) [.):\h]*
    # Further on in a line: 2. word, 2) word, 2 word.
    | (?<=[\h,;]) \(? (?P<count>\d{1,4}) (?: [.)]\s+ (?=\S) | [.)\h] (?=\p{L}) )
    # A letter or a Roman numeral: b) word, B. word, II. word.
    | (?<=^|[\s,;]) \(? (?P<count>ch|[ivx]+|[a-z]) (?: \) | \.(?=\s|\p{L}{2}) )
    """,
    regex.VERBOSE | regex.MULTILINE | regex.IGNORECASE,
)
ONES = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
ROMAN = ["x" * tens + ones for tens in range(4) for ones in ONES]
STEPS = {*pairwise("abcdefghijklmnopqrstuvwxyz"), *pairwise(["h", "ch", "i"]), *pairwise(ROMAN)}
NUMBER_ON_ITS_OWN = regex.compile(r"\d+[,;\h]*$", regex.MULTILINE)
INITIAL = regex.compile(r"\p{Lu}\.")


def without_numbering(text: str, *, has_initials: bool) -> str:
    """A new line takes the place of each label that counts on from the one before it, or to the next."""
    starts: set[int] = set()
    for label, following in pairwise(LABEL.finditer(text)):
        if not _counts_on(label, following):
            continue
        if has_initials and (label[0], following[0]) == ("A.", "B."):
            raise ValidationError(
                _("A. and B. may be numbering or initials. Remove the numbering, or reorder the names.")
            )
        if label.start() in starts or _can_begin_numbering(label, following):
            starts |= {label.start(), following.start()}
    return LABEL.sub(lambda label: "\n" if label.start() in starts else label[0], text)


def _counts_on(label: regex.Match[str], following: regex.Match[str]) -> bool:
    one, other = label["count"].lower(), following["count"].lower()
    if one.isdecimal() and other.isdecimal():
        return int(other) == int(one) + 1
    are_on_one_item = not label.string[label.end() : following.start()].strip()  # J. K. Tyl
    return (one, other) in STEPS and not are_on_one_item


def _can_begin_numbering(label: regex.Match[str], following: regex.Match[str]) -> bool:
    """88 before 89 is an item, and J. Novák before K. Svoboda is a name."""
    if NUMBER_ON_ITS_OWN.match(label.string, label.start()):
        return False
    are_initials = INITIAL.fullmatch(label[0]) and INITIAL.fullmatch(following[0])
    return label[0] == "A." or not are_initials
