from datetime import UTC, datetime

import pytest
import time_machine
from playwright.sync_api import expect

from games.domain.daily import days
from games.domain.players import naming
from tests.browser.steps import finish, picture, press, unfold
from tests.support.rigging import play_out

pytestmark = pytest.mark.slow


def test_two_days_of_todays_dice_on_a_phone(open_tab):
    tab = open_tab(phone=True, permissions=["clipboard-read", "clipboard-write"])
    with time_machine.travel(datetime(2037, 1, 31, 20, tzinfo=UTC)) as clock:
        tab.page.clock.install()
        tab.page.goto("/")
        picture(tab, "daily-0-home")
        press(tab, "#todays-dice")
        tab.page.fill("#nickname", "Eva")
        press(tab, "#play")
        play_out(days.play(naming.new_player()))
        finish(tab)
        for part in ("#result", "#legend", "#share"):
            expect(tab.page.locator(part)).to_be_in_viewport(ratio=1)
        press(tab, "#to-result")
        expect(tab.page.locator("#daily")).to_have_attribute("data-players", "2")
        picture(tab, "daily-1-result")
        tab.page.click("#share")
        expect(tab.page.locator("#share")).to_have_text("Copied")
        assert tab.page.evaluate("navigator.clipboard.readText()") == tab.page.get_attribute(
            "#share", "data-text"
        )

        clock.move_to(datetime(2037, 2, 1, 7, tzinfo=UTC))
        tab.page.clock.fast_forward("11:00:00")
        expect(tab.page.locator("#daily")).to_have_attribute("data-date", "2037-02-01")
        picture(tab, "daily-2-morning")
        press(tab, "#play")
        finish(tab)
        tab.page.goto("/")
        expect(tab.page.locator("#todays-dice")).to_contain_text("Streak: 2 days")
        picture(tab, "daily-3-home")
        press(tab, "#todays-dice")
        press(tab, "[rel=prev]")
        unfold(tab, "day-seal")
        press(tab, "#day-seal a")
        tab.page.click("#check-dice")
        expect(tab.page.locator("[data-verdict=holds]")).to_be_visible()
