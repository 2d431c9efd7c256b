import csv
import io
from datetime import UTC, date, datetime

import pytest

from games.web.spreadsheets import csv_response


def written(*row):
    return b"".join(csv_response("a.csv", ["heading"], [row]).streaming_content).decode()


def read_back(cell):
    _heading, row = csv.reader(io.StringIO(written(cell), newline=""), delimiter=";")
    return row[0]


def test_numbers_and_dates_are_written_the_czech_way():
    late_evening = datetime(2026, 7, 1, 22, 30, tzinfo=UTC)
    text = written(1234, -1234.5, 0.00001, True, None, date(2026, 3, 9), late_evening)
    assert text == '\ufeff"heading"\r\n1234;"-1234,5";"0,00001";1;"";"09.03.2026";"02.07.2026 00:30:00"\r\n'


@pytest.mark.parametrize(
    "text",
    [
        *["=1+1", "+1", "-A1", "@A1", "＝1", " =1", "PRAVDA", "true", "#N/A", "#REF!"],
        *["007", "1E5", "1e-5", "3,14", "3.14", ",5", "1 000", "(5)", "50%", "5 Kč", "$5", "1/2", "１２"],
        *[
            "1.2.",
            "12:30",
            "7 pm",
            "2026-03-09",
            "2026-03-09T10:00",
            "5. května",
            "Jan5",
            "leden 26",
            "1.XII",
        ],
    ],
)
def test_text_that_a_spreadsheet_would_convert_gets_an_apostrophe(text):
    assert read_back(text) == f"'{text}"


@pytest.mark.parametrize(
    "text", ['Žofie; "a"', "Pepa7", "Hráč 2", "7.B", "Jan", "Jana 5", "#234567", "3xk7e2", "***", "🎲 7", ""]
)
def test_other_text_is_written_as_it_is(text):
    assert read_back(text) == text
