import pytest

from games.domain.players import naming
from scores.domain import reports
from tests.support.moderating import LOG, act, names
from tests.support.rigging import entered

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def log_in(tab, staff, live_server):
    session = staff.client.cookies["sessionid"].value
    tab.page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    return tab.page


def test_a_moderator_goes_from_the_site_to_masking_one_of_two_names(open_tab, staff, live_server):
    player = entered(100, nickname="Hrubián").player
    reports.report_name(player, "Hrubián", naming.new_player())
    naming.rename(player, "Eva")
    page = log_in(open_tab(phone=True, java_script_enabled=False), staff, live_server)
    page.goto("/")
    page.click("#queue-notice a")
    page.click("#result_list bdi:text('Hrubián')")
    page.click("[value=mask_names]")
    assert page.get_by_label("Hrubián").is_checked()
    assert not page.get_by_label("Eva").is_checked()
    page.fill("[name=reason]", "rude")
    page.click("[value=Confirm]")
    page.wait_for_selector(".messagelist .success")
    assert names() == ["***"]


def test_on_a_phone_the_log_shows_whose_each_decision_is_below_the_filters(open_tab, staff, live_server):
    act(staff, "hide_entries", entered(100, nickname="Řehoř Velký z Horní Dolní"[:24]))
    page = log_in(open_tab(phone=True), staff, live_server)
    page.goto(LOG)
    for cell in ("td.field-who", "td.field-about", "td.field-reason"):
        box = page.locator(cell).bounding_box()
        assert box["x"] + box["width"] <= 360
    assert page.locator("#changelist-filter").bounding_box()["y"] < box["y"]
