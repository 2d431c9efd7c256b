import pytest

from tests.support.moderating import ENTRIES, LOG, act
from tests.support.rigging import entered

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def log_in(tab, staff, live_server):
    session = staff.client.cookies["sessionid"].value
    tab.page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    return tab.page


@pytest.mark.parametrize("scripts", [True, False])
def test_back_after_an_action_shows_pages_of_the_site(open_tab, staff, live_server, scripts):
    entered(100)
    page = log_in(open_tab(java_script_enabled=scripts), staff, live_server)
    page.goto(ENTRIES)
    page.check(".action-select")
    page.select_option("[name=action]", "hide_entries")
    page.click("[name=index]")
    page.fill("[name=reason]", "a robot")
    page.click("[value=Confirm]")
    page.wait_for_selector(".messagelist .success")
    page.go_back()
    assert page.is_visible("[name=reason]")
    page.go_back()
    assert page.is_visible("#result_list")


def test_on_a_phone_the_log_shows_whose_each_decision_is_below_the_filters(open_tab, staff, live_server):
    act(staff, "hide_entries", entered(100, nickname="Řehoř Velký z Horní Dolní"[:24]))
    page = log_in(open_tab(phone=True), staff, live_server)
    page.goto(LOG)
    for cell in ("td.field-who", "td.field-about", "td.field-reason"):
        box = page.locator(cell).bounding_box()
        assert box["x"] + box["width"] <= 360
    assert page.locator("#changelist-filter").bounding_box()["y"] < box["y"]
