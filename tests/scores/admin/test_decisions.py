"""A moderator decides on what they saw, while visitors and colleagues go on."""

import pytest

from scores.admin import actions
from scores.admin.entries import QueueAdmin
from scores.models import Decision, Entry, EntryReport
from tests.support.moderating import (
    ENTRIES,
    QUEUE,
    act,
    act_on_page,
    listed,
    names,
    report,
)
from tests.support.rigging import entered

pytestmark = pytest.mark.django_db


def open_grounds():
    return list(EntryReport.objects.filter(approval=None).values_list("ground", flat=True))


@pytest.fixture
def reported():
    entry = entered(100)
    report(entry, "cheating")
    return entry


@pytest.mark.slow
@pytest.mark.parametrize("page", ["", "{pk}/change/"])
def test_a_report_that_came_after_the_page_was_read_stays_open(staff, reported, page):
    seen = staff.get(QUEUE + page.format(pk=reported.pk))
    report(reported, "name")
    assert "left alone" in act_on_page(staff, seen, "approve_entries", reported).text
    assert open_grounds() == ["name"]


def test_a_report_that_is_repeated_after_an_approval_is_told_so(staff, visitor):
    entry = entered(100)
    report(entry, visitor=visitor)
    act(staff, "approve_entries", entry)
    assert "already reviewed" in report(entry, visitor=visitor).text


def test_an_entry_is_hidden_though_a_colleague_approved_it_first(staff, reported):
    act(staff, "approve_entries", reported, at=QUEUE)
    act(staff, "hide_entries", reported, at=QUEUE)
    assert names() == []


def test_a_rows_link_in_the_queue_opens_after_a_colleague_has_dealt_with_it(staff, reported):
    act(staff, "approve_entries", reported)
    assert staff.get(f"{QUEUE}{reported.pk}/change/").all("#replay")


def test_the_queue_is_filtered_by_the_kind_of_report(staff, reported):
    report(entered(90, nickname="Hrubián"), "name")
    assert listed(staff, ground="name") == ["Hrubián"]
    assert listed(staff, ground="cheating") == ["Pavel"]


def test_the_search_stays_when_an_action_empties_its_last_page(staff, monkeypatch):
    monkeypatch.setattr(QueueAdmin, "list_per_page", 1)
    entries = [entered(100, nickname=name) for name in ("Eva 1", "Eva 2", "Eva 3", "Jan")]
    for entry in entries:
        EntryReport.objects.create(entry=entry, ground="cheating")
    Entry.objects.update(queued=True)
    page = act(staff, "approve_entries", entries[0], at=f"{QUEUE}?q=eva&p=3")
    assert page.one("#searchbar", "value") == "eva"
    assert page.all("#result_list th bdi") == ["Eva 2"]


def test_too_many_rows_are_refused_at_once_with_advice(staff, monkeypatch):
    monkeypatch.setattr(actions, "MOST_ROWS", 1)
    page = act(staff, "hide_entries", entered(100), entered(101))
    assert "Narrow the list" in page.one(".messagelist .error")
    assert not Decision.objects.exists()


@pytest.mark.parametrize("spelling", ["1", "true", "on"])
def test_select_all_keeps_to_the_search(staff, spelling):
    entry = entered(100, nickname="Robot")
    entered(100)
    fields = {"action": "hide_entries", "_selected_action": entry.pk, "reason": "x"}
    staff.post(f"{ENTRIES}?q=robot", fields | {"select_across": spelling})
    assert names() == ["Pavel"]
