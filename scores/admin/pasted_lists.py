"""The items of a list that was typed, or pasted from a word processor, a spreadsheet or a chat."""

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.domain.names.tidying import tidy
from scores.admin.numbering import without_numbering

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
    | \d+ (?:\.\d+)+ (?=\s+\p{L})                      # 2.1 word
    | [(\[] \d+ [)\]] (?=\s*\S)
    | \d+ \ufe0f? \u20e3 | [①-⑳]
    | \(? (?:\p{L}|ch|[ivx]+|[IVX]+) \)
    | (?:[ivx]{2,}|[IVX]{2,}) \. (?=\s+\p{L}{2})
"""
LETTER = r"\p{Ll} \. (?=\s+\p{L}{2}) | \p{Lu} \. (?=\s+\p{Ll}{2})"  # b. word and B. word, but not J. Novák
MARKERS_OF_NAMES = regex.compile(rf"^(?:\s*(?:{BULLET}|{NUMBERING}))+", regex.VERBOSE)
MARKERS_OF_WORDS = regex.compile(rf"^(?:\s*(?:{BULLET}|{NUMBERING}|{LETTER}))+", regex.VERBOSE)
# Before a tab stands a spreadsheet's column of numbers, or whatever a word processor numbered the line with.
FIRST_COLUMN = regex.compile(r"^(?:[\d.]{1,9}\t(?=.*\p{L})|(?:[\d.]{1,9}\.|\w{1,4}[.)]|o)\t(?=.*\S))")
BULLET_IN_A_LINE = regex.compile(r"\h[\p{Pd}*]\h")
LONE_LABEL = regex.compile(r"\(?\d{1,3}[.)]")
NUMBER = regex.compile(r"[^\p{L}\d]*\d\P{L}*")
LONGEST_PIECE = 200  # Longer ones are refused anyway, and their markers would be slow to look for.


def items_of(pasted: str, *, has_initials: bool = False) -> list[str]:
    """Tidy, and without numbering, bullets or quotes. A number that stands alone is an item.

    With `has_initials` it is a list of names, where J. belongs to J. Novák.
    """
    text = "\n".join(_lines_of(QUOTES_AND_MARKS.sub("", pasted)))
    lines = _lines_of(without_numbering(text, has_initials=has_initials))
    lines = _without_lone_labels(_without_stars(lines))
    markers = MARKERS_OF_NAMES if has_initials else MARKERS_OF_WORDS
    lines = [FIRST_COLUMN.sub("", line) for line in lines]
    rows = [_items_in(line, markers) for line in lines]
    items = [item for row in rows for item in row]
    has_tabs = any("\t" in line for line in lines)
    if _has_a_column_of_numbers(rows, has_tabs) or _has_stray_numbers(items):
        raise ValidationError(
            _(
                "This list has numbering or a column of numbers beside its words. Paste only the words. "
                "If a number is meant, add it by itself."
            )
        )
    return items


def _lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _without_stars(lines: list[str]) -> list[str]:
    """A star before every line is a bullet, unless each has one after it too, as wildcards would."""
    are_starred = len(lines) > 1 and all(line.startswith("*") for line in lines)
    if are_starred and not all(line.endswith("*") for line in lines):
        return [line.removeprefix("*") for line in lines]
    return lines


def _without_lone_labels(lines: list[str]) -> list[str]:
    """A line such as `5.` is numbering, unless its full stop ends every line, or a list that ends in `88.`"""
    if all(line.endswith(".") for line in lines):
        return lines
    *others, last = lines
    kept = [line for line in others if not LONE_LABEL.fullmatch(line)]
    return kept if regex.fullmatch(r"\d[.)]", last) else [*kept, last]


def _items_in(line: str, markers: regex.Pattern[str]) -> list[str]:
    if BULLET_IN_A_LINE.match(f" {line}"):  # - one - another
        line = BULLET_IN_A_LINE.sub(",", line)
    items = (_bare(piece, markers) for piece in SEPARATORS.split(line))
    return [item for item in items if item]


def _bare(piece: str, markers: regex.Pattern[str]) -> str:
    if len(piece) > LONGEST_PIECE:
        return piece.strip()
    return tidy(markers.sub("", piece)).strip(" '‚‘’").rstrip(".…").strip()


def _has_a_column_of_numbers(rows: list[list[str]], has_tabs: bool) -> bool:
    """Beside words, numbers may be counts or grades. Blocking them would refuse Petr 2."""
    wide = [row for row in rows if len(row) > 1]
    mixed = [row for row in wide if 0 < len(_numbers_among(row)) < len(row)]
    has_a_digit = any(len(number) == 1 for row in mixed for number in _numbers_among(row))
    is_a_table = has_tabs or len(wide) > 1
    return has_a_digit or (is_a_table and bool(mixed))


def _has_stray_numbers(items: list[str]) -> bool:
    """Such a column may also have been pasted with spaces, or with each cell on a line of its own."""
    if len(items) < 2 or len(_numbers_among(items)) == len(items):
        return False
    for end in (0, -1):
        if all(" " in item and NUMBER.fullmatch(item.split()[end]) for item in items):
            return True
    numbers = {index: int(item) for index, item in enumerate(items) if item.isdecimal() and len(item) < 5}
    count_on = any(numbers.get(index + 2) == number + 1 for index, number in numbers.items())
    return count_on or sum(number < 10 for number in numbers.values()) > 1


def _numbers_among(items: list[str]) -> list[str]:
    return [item for item in items if NUMBER.fullmatch(item)]
