"""Back shows the game as it stands, and lets nobody in."""

import pytest
from playwright.sync_api import expect

from games.domain.players import keys, tokens
from scores.domain import private_links
from tests.support.rigging import entered

pytestmark = pytest.mark.slow


def test_ticks_never_come_back_on_other_dice(pokr):
    table = pokr.page.url
    pokr.page.click(".cup")
    pokr.page.goto("/rules/")
    other_tab = pokr.page.context.new_page()
    other_tab.goto(table)
    other_tab.click("#roll")
    expect(other_tab.locator("#game")).to_have_attribute("data-rolls-left", "18")
    pokr.page.go_back()
    assert pokr.held == []


@pytest.mark.parametrize("javascript", [True, False])
@pytest.mark.parametrize("way_in", ["key", "link", "saved link"])
def test_back_on_a_borrowed_computer_lets_the_next_person_in_as_nobody(open_tab, way_in, javascript):
    player = entered(222, nickname="Pavel").player
    key, saved = keys.written(keys.replace(player)), tokens.new_token()
    player.keys.create(key_hash=tokens.hashed(saved))
    tab = open_tab(java_script_enabled=javascript)
    tab.refusals_expected = True
    page = tab.page
    if way_in == "key":
        page.goto("/link/")
        page.fill("#key", key)
    else:
        page.goto(f"/link/{saved if way_in == 'saved link' else private_links.make(player)}/")
    page.click("text=Open my games here")
    page.click("#settings > summary")
    page.click("text=Sign out of this browser")
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()

    for _ in range(3):
        page.go_back()
    assert "/link/" in page.url
    assert saved not in page.url
    expect(page.locator("#key")).to_have_value("")
    assert "Pavel" not in page.content()
    assert not player.browsers.exists()
