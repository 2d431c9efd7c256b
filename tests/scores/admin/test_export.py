import csv
import io
from functools import partial

import pytest

from games.domain import steps
from tests.support.moderating import (
    ENTRIES,
    act,
)
from tests.support.rigging import entered

pytestmark = pytest.mark.django_db


def test_the_export_opens_in_a_czech_spreadsheet_and_has_no_formula(staff):
    typed = ['Žofie; "a"', "=1+1", "+1", "-1", "@A1", "＝1"]
    text = act(staff, "export_csv", *[entered(100, nickname=name) for name in reversed(typed)]).source
    assert text.startswith('\ufeff"nickname";"player";"points"')
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=";"))[1:]
    assert [row[0] for row in rows] == [typed[0], *(f"'{name}" for name in typed[1:])]
    assert rows[0][2] == "100"
    assert rows[0][4] == "187"


@pytest.mark.parametrize(
    ("order", "expected"), [("", "CBA"), ("o=2", "BCA"), ("o=-2", "ACB"), ("o=7", "ABC")]
)
def test_the_export_keeps_the_lists_order_across_its_pages(staff, monkeypatch, order, expected):
    monkeypatch.setattr(steps.in_pages, "__defaults__", (1,))
    entries = [entered(points, nickname=name) for name, points in [("A", 3), ("B", 1), ("C", 2)]]
    lines = act(staff, "export_csv", *entries, at=f"{ENTRIES}?{order}").source.splitlines()
    assert "".join(line[1] for line in lines[1:]) == expected


@pytest.mark.parametrize(("order", "points"), [("", [2, 3, 1]), ("2", [1, 2, 3]), ("-7", [2, 3, 1])])
def test_the_export_keeps_the_lists_order_from_one_page_to_the_next(staff, monkeypatch, order, points):
    monkeypatch.setattr(steps, "in_pages", partial(steps.in_pages, size=2))
    entries = [entered(each) for each in (1, 3, 2)]
    lines = act(staff, "export_csv", *entries, at=f"{ENTRIES}?o={order}").source.splitlines()
    assert [int(line.split(";")[2]) for line in lines[1:]] == points
