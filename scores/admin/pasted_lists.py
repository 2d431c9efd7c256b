"""Splits a list that a moderator typed, or pasted from a word processor, a spreadsheet or a chat."""

import regex
from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.domain.names.tidying import tidy

SEPARATORS = regex.compile(r"[,;\t，、•]")
# Quotation marks, the fence that a chat puts around a block of text, and invisible marks.
WRAPPING = regex.compile(r"[\"„“”«»\ufeff\u200b\u200e\u200f]|```\w*(?=\r?\n)|`")
LEADING_MARKER = regex.compile(
    r"""
    (?<=^|[,;]) \h*+ (?:
        [\p{Pd}\p{Co}•·‣◦▪■●○>]++ | [*+o§\p{So}] \ufe0f? (?=\t) | [*+\p{So}] \ufe0f? (?=\h)   # A bullet.
      | [(\[]? \d++ (?:\.\d++)*+ [.):\]]++ (?=\h|\p{L}{2})                              # 1. or 1) or 2.1.
      | \(? \p{L}{1,4} \)                                                               # a) or (iv)
      | (?<=^\h*) (?: \d++ | \p{L}{1,4}\. ) (?=\t)                                      # A first column.
    ) \h*+ (?=[^\s,;])
    """,
    regex.VERBOSE,
)
# What is left of numbering or bullets that were not where the pattern above looks: "one 2. two - three".
STRAY_MARKER = regex.compile(r"(?<!\S)(?:\(?\d+[.)]|\(?\p{L}\)|[\p{Pd}*])(?!\S)")
LETTER_LABEL = regex.compile(r"(?:\p{L}|[IVX]+)\.\s")
NUMBER = regex.compile(r"(?<!\S)[^\s\p{L}\d]*+\d[^\s\p{L}]*+(?!\S)")


def items_of(pasted: str, *, has_initials: bool = False) -> list[str]:
    """Returns the items of the list, without their quotes and without a leading number or bullet.

    With `has_initials` it is a list of names, where the "J." of "J. Novák" is not taken for numbering.
    Raises `ValidationError` if an item may be numbering or a count, and not something to store.
    """
    lines = [_pieces_of(line) for line in WRAPPING.sub("", pasted).splitlines()]
    pieces = [piece for line in lines for piece in line]
    is_a_list_of_words = len(pieces) > 1 and any(character.isalpha() for character in pasted)
    for line in lines:
        for piece in line:
            has_label = not has_initials and LETTER_LABEL.match(piece)
            may_be_numbered = is_a_list_of_words and (has_label or _has_doubtful_number(piece, line))
            if may_be_numbered or STRAY_MARKER.search(piece):
                message = _(
                    "Nothing was saved, because “%(item)s” may be numbering or a count. Paste only the "
                    "words, one to a line. To add something with a number, save it by itself."
                )
                raise ValidationError(message % {"item": Truncator(piece).chars(40)})
    items = (piece.rstrip(".… ") for piece in pieces)
    return [item for item in items if item]


def _pieces_of(line: str) -> list[str]:
    pieces = (tidy(piece).strip(" '‚‘’") for piece in SEPARATORS.split(LEADING_MARKER.sub("", line)))
    return [piece for piece in pieces if piece]


def _has_doubtful_number(piece: str, line: list[str]) -> bool:
    """Whether the piece has a number, other than one of several digits that has its line to itself."""
    is_meant = line == [piece] and piece.isdecimal() and len(piece) > 1
    return not is_meant and bool(NUMBER.search(piece))
