import pytest
from django.forms import model_to_dict

from games.models import Game
from scores.boards import derived
from scores.models import Decision, Entry
from tests.support.moderating import (
    ENTRIES,
    QUEUE,
    act,
    listed,
    names,
    report,
)
from tests.support.rigging import entered

pytestmark = pytest.mark.django_db


def test_an_action_asks_why_and_is_logged_once(staff):
    entries = [entered(100), entered(101)]
    page = staff.post(ENTRIES, {"action": "hide_entries", "_selected_action": [entries[0].pk], "index": 0})
    assert page.all("[name=reason]")
    assert act(staff, "hide_entries", *entries, reason=" ").all(".errorlist li") == [
        "This field is required."
    ]
    assert len(names()) == 2
    assert "2 decisions" in act(staff, "hide_entries", *entries).text
    assert "Nothing changed" in act(staff, "hide_entries", *entries).text
    assert (
        list(Decision.objects.values_list("moderator_name", "action", "reason"))
        == [("moderator", "hide", "a reason")] * 2
    )


@pytest.mark.slow
def test_a_flood_of_a_thousand_entries_is_hidden_at_once(staff):
    first = entered(100)
    same = model_to_dict(first.game, exclude=["id", "player", "slug"]) | {"secret": first.game.secret}
    games = Game.objects.bulk_create(Game(player=first.player, **same) for _ in range(1000))
    days = {"day": first.day, "week": first.week, "month": first.month}
    Entry.objects.bulk_create(Entry(game=game, player=first.player, points=100, **days) for game in games)
    derived.rebuild()
    fields = {"action": "hide_entries", "_selected_action": [first.pk], "select_across": 1, "reason": "a bot"}
    assert "1001 decisions" in staff.post(ENTRIES, fields).text
    assert names() == []


def confirm_later(staff, action, row, **fields):
    fields |= {"action": action, "_selected_action": row.pk}
    asked_at = staff.post(QUEUE, fields | {"index": 0}).one("[name=asked_at]", "value")
    return lambda: staff.post(QUEUE, fields | {"reason": "a reason", "asked_at": asked_at})


@pytest.mark.slow
def test_an_approval_closes_no_report_that_came_after_the_question(staff):
    entry = entered(100)
    report(entry)
    confirm = confirm_later(staff, "approve_entries", entry)
    report(entry, "name")
    assert "left alone" in confirm().text
    assert listed(staff) == ["Pavel"]
    confirm_later(staff, "approve_entries", entry)()
    assert listed(staff) == []


def test_select_all_takes_in_no_row_that_came_after_the_question(staff):
    seen = entered(100, nickname="Seen")
    unseen = entered(100, nickname="Unseen")
    report(seen)
    confirm = confirm_later(staff, "ban_players", seen, select_across=1)
    report(unseen)
    confirm()
    assert names() == ["Unseen"]


def test_a_chosen_entry_is_hidden_however_often_it_is_reported_meanwhile(staff):
    entry = entered(100)
    report(entry)
    confirm = confirm_later(staff, "hide_entries", entry)
    report(entry)
    confirm()
    assert names() == []
