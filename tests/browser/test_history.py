"""Back shows the game as it stands, and lets nobody in."""

import pytest
from playwright.sync_api import expect

from games.domain import throttle
from games.domain.players import keys, tokens
from games.models import RateCounter
from scores.domain import private_links
from tests.support.rigging import entered

pytestmark = pytest.mark.slow


def sign_out(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()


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
    sign_out(page)

    for _ in range(3):
        page.go_back()
    assert "/link/" in page.url
    assert saved not in page.url
    expect(page.locator("#key")).to_have_value("")
    assert "Pavel" not in page.content()
    assert not player.browsers.exists()


@pytest.mark.parametrize("way", ["saved link twice", "saved link while signed in", "link under the key"])
def test_back_finds_no_unused_link_after_signing_out(tab, way):
    player, saved = entered(222, nickname="Pavel").player, tokens.new_token()
    tab.refusals_expected = True
    page = tab.page
    if way == "link under the key":
        tab.become(player).page.goto("/me/link/")
        page.click("text=Make my key")
        page.click("#private-link")
        page.wait_for_selector("text=already has")
    else:
        player.keys.create(key_hash=tokens.hashed(saved))
        if way == "saved link while signed in":
            tab.become(player)
        page.goto(f"/link/{saved}/")
    unused = page.url
    if way == "saved link twice":
        page.goto(f"/link/{saved}/")
        page.click("text=Open my games here")
        expect(page.get_by_role("link", name="Replace it with a key")).to_be_visible()
    page.goto("/me/sign-out/")
    sign_out(page)

    for _ in range(4 if way == "saved link twice" else 2):
        page.go_back()
    assert page.url == unused
    expect(page.get_by_role("alert")).to_contain_text("signs out")
    assert "Pavel" not in page.content()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_right_key_that_was_refused_cannot_be_sent_again_from_the_history(open_tab, javascript):
    player = entered(222, nickname="Pavel").player
    key = keys.replace(player)
    throttle.count_wrong_code("127.0.0.1")
    RateCounter.objects.update(count=throttle.WRONG_CODES_PER_ADDRESS)
    tab = open_tab(java_script_enabled=javascript)
    tab.refusals_expected = True
    page = tab.page
    page.goto("/link/")
    page.fill("#key", key)
    page.click("text=Open my games here")
    expect(page.locator("[role=alert]:not(#refusal)")).to_be_visible()

    RateCounter.objects.all().delete()
    page.goto("/rules/")
    for step in (page.go_back, page.reload, page.go_back, page.reload):
        assert step().request.method == "GET"
    assert not player.browsers.exists()
