"""Back, and a change of language, lose nothing and always lead to a page of the site."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
TOO_LONG = "W" * 30


def switch_language(page):
    with page.expect_navigation():
        page.click("header [name=language]")


def test_ticks_outlast_a_change_of_language_and_a_look_at_the_rules(pokr):
    pokr.page.click(".cup")
    pokr.click("#roll")
    for at in (0, 2):
        pokr.page.locator(".cup").nth(at).click()
    switch_language(pokr.page)
    assert pokr.held == [2]
    pokr.page.goto("/rules/")
    pokr.page.go_back()
    assert pokr.held == [2]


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


def test_a_typed_nickname_outlasts_them_too_even_a_refused_one(tab):
    tab.refusals_expected = True
    nickname = tab.page.locator("#nickname")
    tab.page.goto("/")
    nickname.fill(TOO_LONG)
    tab.page.goto("/rules/")
    tab.page.go_back()
    expect(nickname).to_have_value(TOO_LONG)
    with tab.page.expect_navigation():
        nickname.press("Enter")
    switch_language(tab.page)
    expect(nickname).to_have_value(TOO_LONG)


@pytest.mark.parametrize("javascript", [True, False])
def test_back_after_a_refused_nickname_is_a_page_of_the_site(open_tab, javascript):
    tab = open_tab(java_script_enabled=javascript)
    tab.refusals_expected = True
    tab.page.goto("/")
    for nickname in (TOO_LONG, "Žofie"):
        tab.page.fill("#nickname", nickname)
        with tab.page.expect_navigation():
            tab.page.press("#nickname", "Enter")
    tab.page.go_back()
    expect(tab.page.locator("#nickname")).to_be_visible()
