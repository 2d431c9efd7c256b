import pytest

from scores.models import EntryReport
from tests.support.moderating import (
    QUEUE,
    act,
    listed,
    report,
    undo_last,
)
from tests.support.rigging import entered

pytestmark = pytest.mark.django_db


@pytest.mark.slow
def test_the_queue_has_a_row_per_entry_best_first_and_can_be_worked_to_empty(staff):
    entries = {
        name: entered(points, nickname=name) for name, points in zip("BADC", (3, 4, 1, 2), strict=True)
    }
    for entry in entries.values():
        report(entry, "name")
    report(entries["A"], "name")
    assert listed(staff) == ["A", "B", "C", "D"]
    assert staff.get(QUEUE).one("td.field-open_reports") == "offensive name (2×)"
    assert staff.get("/admin/").one("#queue") == "4 entries wait in the queue"
    for action, name in zip(
        ("hide_entries", "ban_players", "mask_names", "approve_entries"), "ABCD", strict=True
    ):
        act(staff, action, entries[name], at=QUEUE)
    assert listed(staff) == []
    assert staff.get("/admin/").one("#queue") == "The queue is empty"
    undo_last(staff)
    assert listed(staff) == ["D"]


@pytest.mark.slow
def test_a_visitor_reports_an_entry_once_and_only_so_many_an_hour(visitor, staff):
    first, *others = (entered(points) for points in range(11))
    report(first, visitor=visitor)
    act(staff, "approve_entries", first)
    assert report(first, visitor=visitor).status == 200
    assert EntryReport.objects.count() == 1
    assert listed(staff) == []
    assert [report(entry, visitor=visitor).status for entry in others] == [200] * 9 + [429]
    assert report(first, "speed").status == 422
    assert EntryReport.objects.count() == 10
