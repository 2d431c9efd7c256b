"""The items of a list that was typed, or pasted from a word processor, a spreadsheet or a chat."""

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.domain.names.tidying import tidy

SEPARATORS = regex.compile(r"[,;\t，、•]")
QUOTES_AND_MARKS = regex.compile(r"[\"„“”«»\ufeff\u200b\u200e\u200f]")
BULLET = r"""
    [\p{Pd}\p{Co}+>·‣⁃◦▪▫■□●○➢➤]+         # Word draws its bullets with characters of private use.
    | [*§]+ (?=\s|$)                      # A star that touches a word may be meant as a wildcard.
    | \p{So} \ufe0f? (?=\p{Zs}+\w)        # 👉 word
    | \[ [\ xX]? \]
"""
NUMBERING = r"""
    \d+ (?:\.\d+)* [.)]+ (?=\s*(?!\d)\S\S|\s+\S\S)     # 1. word, 1.word, 2.1) word, but not 7.B or 3.14
    | [(\[] \d+ [)\]] (?=\s*\S)
    | \d+ \ufe0f? \u20e3
    | \(? \p{L} \) (?=\s*\S)
    | (?:\p{Ll}|[ivx]+|[IVX]{2,}) \. (?=\s+\p{L}{2})   # A capital with a dot is an initial.
"""
MARKERS = regex.compile(rf"^(?:\s*(?:{BULLET}|{NUMBERING}))+", regex.VERBOSE)
# Before a tab stands a spreadsheet's column of numbers, or whatever a word processor numbered the line with.
FIRST_COLUMN = regex.compile(r"^\s*(?:[\d.]{1,9}\t(?=.*\p{L})|(?:[\d.]{1,9}\.|\w{1,4}[.)]|o)\t(?=.*\S))")
LEADING_NUMBER = regex.compile(r"\s*#?(?P<number>\d{1,4})(?:[\t,;.):]|\s+(?=\S))[\s.:]*")
LONGEST_PIECE = 200  # Longer ones are refused anyway, and their markers would be slow to look for.


def items_of(pasted: str) -> list[str]:
    """Tidy, and without numbering, bullets or quotes. A number that stands alone is an item."""
    lines = [line for line in QUOTES_AND_MARKS.sub("", pasted).splitlines() if line.strip()]
    lines = _without_counting(lines)
    _refuse_a_column_of_numbers(lines)
    items = (_bare(piece) for line in lines for piece in SEPARATORS.split(line))
    return [item for item in items if item]


def _without_counting(lines: list[str]) -> list[str]:
    """A number that counts on from the line before, or to the next, is numbering however it is written."""
    found = [LEADING_NUMBER.match(line) for line in lines]
    numbers = {index: int(match["number"]) for index, match in enumerate(found) if match}
    rests = []
    for index, (line, match) in enumerate(zip(lines, found, strict=True)):
        number = numbers.get(index, -1)
        counts = numbers.get(index - 1) == number - 1 or numbers.get(index + 1) == number + 1
        rests.append(line[match.end() :] if match and counts else FIRST_COLUMN.sub("", line))
    return rests


def _refuse_a_column_of_numbers(lines: list[str]) -> None:
    """Beside the words of a table, numbers may be counts or grades. Blocking them would refuse Petr 2."""
    rows = [[cell.strip() for cell in line.replace(";", "\t").split("\t")] for line in lines]
    mixed = [row for row in rows if row[0][:1].isalpha() and any(cell.isdecimal() for cell in row[1:])]
    if len(mixed) > 1:
        raise ValidationError(_("This table has a column of numbers. Paste only the column of words."))


def _bare(piece: str) -> str:
    if len(piece) > LONGEST_PIECE:
        return piece.strip()
    return tidy(MARKERS.sub("", piece)).strip(" '‚‘’").rstrip(".…").strip()
