"""Writes CSV files that a Czech spreadsheet opens correctly: semicolons, decimal commas and Czech dates."""

import csv
from collections.abc import Iterable, Iterator
from datetime import date, datetime

import regex
from django.http import StreamingHttpResponse
from django.utils import numberformat, timezone
from django.utils.http import content_disposition_header

from games.domain.names.folding import fold

Cell = str | int | float | date | None

FORMULA_SIGNS = ("=", "+", "-", "@")
TRUTH_OR_ERROR = regex.compile(r"true|false|pravda|nepravda|#n/a|#neni_k_dispozici|#[\w/]+[!?]")
SIGNS_OF_A_NUMBER = regex.compile(r"[\d\s.,:/()%+\-\p{Sc}]+")
# What a Czech or English spreadsheet reads as part of a number, a time or a date, as in 1E5 or Jan 5.
WORDS_OF_A_NUMBER = """
    e t z a p am pm dop odp kc czk eur i ii iii iv v vi vii viii ix x xi xii
    jan feb mar apr may jun jul aug sep sept oct nov dec
    january february march april june july august september october november december
    led uno bre dub kve cvn cvc cer srp zar rij lis pro
    leden unor brezen duben kveten cerven cervenec srpen zari rijen listopad prosinec
    ledna unora brezna dubna kvetna cervna cervence srpna rijna listopadu prosince
    po ut st ct pa so ne pondeli utery streda ctvrtek patek sobota nedele mon tue wed thu fri sat sun
"""
WORD_OF_A_NUMBER = regex.compile(r"(?<!\p{L})\L<words>(?!\p{L})", words=WORDS_OF_A_NUMBER.split())


class _Echo:
    """A file whose `write` returns its argument, which lets `csv` produce one line at a time."""

    def write(self, line: str) -> str:
        return line


def csv_response(
    filename: str, heading: Iterable[str], rows: Iterable[Iterable[Cell]]
) -> StreamingHttpResponse:
    """Returns a response that streams the rows as a CSV file.

    Pass numbers and dates as such, because a `str` always stays text in the spreadsheet.
    """
    return StreamingHttpResponse(
        _lines(heading, rows),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


def _lines(heading: Iterable[str], rows: Iterable[Iterable[Cell]]) -> Iterator[str]:
    writer = csv.writer(_Echo(), delimiter=";", quoting=csv.QUOTE_NONNUMERIC)
    yield "\N{BYTE ORDER MARK}" + writer.writerow(heading)
    for row in rows:
        yield writer.writerow(map(_written, row))


def _written(cell: Cell) -> str | int:
    match cell:
        case None:
            return ""
        case int():
            return int(cell)  # A bool becomes 1 or 0.
        case float():
            return numberformat.format(cell, decimal_sep=",", use_l10n=False)
        case datetime():
            return f"{timezone.localtime(cell):%d.%m.%Y %H:%M:%S}"
        case date():
            return f"{cell:%d.%m.%Y}"
        case str():
            return f"'{cell}" if _reads_as_a_value(cell) else cell


def _reads_as_a_value(text: str) -> bool:
    """Whether a spreadsheet would take the text for a formula, a number or a date.

    Quoting the cell does not prevent that, but a leading apostrophe does.
    """
    plain = fold(text).strip()
    if plain.startswith(FORMULA_SIGNS) or TRUTH_OR_ERROR.fullmatch(plain):
        return True
    has_digit = any(character.isdigit() for character in plain)
    return has_digit and bool(SIGNS_OF_A_NUMBER.fullmatch(WORD_OF_A_NUMBER.sub("", plain)))
