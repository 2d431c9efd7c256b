"""A new key or link leaves the screen of every tab when its player signs out."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import press
from tests.browser.tabs import Tab

pytestmark = pytest.mark.slow
SECRETS = "#private-key, #private-link"


@pytest.mark.parametrize("address", ["/me/link/", "/me/link/device/"])
def test_signing_out_in_another_tab_takes_it_off_the_screen(tab, address):
    tab.start().page.goto(address)
    press(tab, "main button.primary")
    with tab.page.expect_response("**/?showing=*") as poll:
        pass
    assert "hx-redirect" not in poll.value.headers
    expect(tab.page.locator(SECRETS).first).to_be_visible()

    other = Tab(tab.page.context.new_page())
    other.page.goto("/me/sign-out/")
    press(other, "main button[type=submit]")
    expect(tab.page.locator(SECRETS)).to_have_count(0)
