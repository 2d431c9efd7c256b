"""What a moderator or a host is told without asking."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Player
from scores.display import overview
from tests.support.moderating import NAME_QUEUE, QUEUE, act, named_player, report
from tests.support.rigging import entered, finished_game

pytestmark = pytest.mark.django_db


def queries_of(browser, url):
    with CaptureQueriesContext(connection) as queries:
        page = browser.get(url)
    return page, " ".join(query["sql"] for query in queries)


def test_the_site_leads_a_moderator_to_the_first_queue_that_has_work(staff):
    assert not staff.get("/").all("#queue-notice")
    Player.objects.filter(pk=named_player("Supertrouba").pk).update(name_is_doubtful=True)
    entry = entered(100)
    report(entry)
    assert staff.get("/rules/").one("#queue-notice") == "2 things wait for a moderator"
    assert staff.get("/").one("#queue-notice a", "href") == QUEUE
    act(staff, "approve_entries", entry)
    assert staff.get("/").one("#queue-notice a", "href") == NAME_QUEUE


def test_a_visitor_is_not_told_and_pays_no_query(visitor):
    report(entered(100), visitor=visitor)
    page, sql = queries_of(visitor, "/rules/")
    assert not page.all("#queue-notice")
    assert "django_session" not in sql
    assert "scores_" not in sql


def test_a_user_who_is_no_moderator_is_not_told(staff, moderator):
    report(entered(100))
    moderator.groups.clear()
    assert not staff.get("/").all("#queue-notice")


def test_an_error_page_asks_nothing_about_the_moderator(staff):
    report(entered(100))
    page, sql = queries_of(staff, "/no/such/page/")
    assert page.status == 404
    assert not page.all("#queue-notice")
    assert "django_session" not in sql


def test_the_week_begins_at_midnight_on_monday_in_prague():
    def at(day, hour, minute):
        return time_machine.travel(datetime(2026, 7, day, hour, minute, tzinfo=ZoneInfo("Europe/Prague")))

    with at(5, 23, 50):
        player = finished_game(100).player
    with at(6, 0, 10):
        for who in (player, player, None):
            finished_game(100, who)
        assert overview.played_this_week() == {"games": 3, "finished": 3, "in_rooms": 0, "players": 2}


def test_the_front_page_counts_this_weeks_games(staff, visitor):
    visitor.start()
    assert staff.get("/admin/").all("#this-week td") == ["1", "0", "0", "1"]
