"""Boards, moderation, private links and sharing, as people meet them."""

import pytest
from playwright.sync_api import expect

from games.domain.daily import days
from tests.support.rigging import entered, played_game

pytestmark = pytest.mark.slow


def test_a_report_is_hidden_from_the_queue_and_that_is_undone_from_the_log(open_tab, moderator):
    def act(action):
        admin.check(".action-select")
        admin.select_option("[name=action]", action)
        admin.click("[name=index]")
        admin.fill("[name=reason]", "Looked into it")
        admin.click("text=Confirm")
        expect(admin.locator(".messagelist")).to_contain_text("1 decision was logged")
        visitor.goto("/scores/")

    entered(200, nickname="Rude")
    visitor = open_tab().page
    admin = open_tab().page
    visitor.goto("/scores/")
    for target in (
        "tr time",
        "text=Report this entry",
        "text=The nickname is offensive",
        "text=Send the report",
    ):
        visitor.click(target)
    expect(visitor.locator("[role=status]")).to_contain_text("Thank you")
    admin.goto("/admin/")
    admin.fill("[name=username]", "moderator")
    admin.fill("[name=password]", "a long password")
    admin.click("[type=submit]")
    admin.click("text=1 entry waits in the queue")
    act("hide_entries")
    assert visitor.locator("[data-rank]").count() == 0
    assert admin.locator(".action-select").count() == 0
    admin.click("text=Moderation log")
    admin.wait_for_url("**/decision/")
    act("undo_decisions")
    assert visitor.locator("[data-nickname=Rude]").count() == 1


def test_a_private_link_brings_the_history_to_a_second_browser_and_both_play_on(open_tab):
    phone = open_tab(phone=True).become(entered(222).player).start()
    laptop = open_tab()
    game = phone.page.url
    phone.page.goto("/me/")
    phone.page.click("#settings > summary")
    phone.page.click("text=Play on another device")
    phone.page.click("text=Make a link")
    expect(phone.page.locator(".qr svg")).to_be_visible()
    laptop.page.goto(phone.page.inner_text("#private-link"))
    laptop.page.click("text=Open my games here")
    expect(laptop.page.locator(".stats")).to_contain_text("222")
    for tab, rolls_left in ((laptop, "18"), (phone, "17")):
        tab.page.goto(game)
        tab.click("#roll")
        assert tab.mark("rolls-left") == rolls_left


def test_a_board_refreshes_itself_but_not_under_the_focus(tab):
    entered(100)
    tab.page.clock.install()
    tab.page.goto("/")
    tab.page.mouse.move(0, 0)
    tab.page.focus("#nickname")
    entered(200)
    tab.page.clock.run_for(31_000)
    expect(tab.page.locator("[data-rank]")).to_have_count(2)
    expect(tab.page.locator("#nickname")).to_be_focused()
    tab.page.focus("tr a")
    asked = len(tab.requests)
    tab.page.clock.run_for(61_000)
    expect(tab.page.locator("tr a").first).to_be_focused()
    assert len(tab.requests) == asked


def test_sharing_uses_the_share_sheet_or_else_copies(open_tab, live_server):
    game = played_game()
    text = f"Žofie: {game.score} points in Kostky"
    url = f"{live_server.url}{game.get_absolute_url()}?lang=en"
    page = open_tab(permissions=["clipboard-read", "clipboard-write"]).page
    page.goto(game.get_absolute_url())
    page.evaluate("() => { navigator.share = async (what) => (window.shared = what) }")
    page.click("#share")
    assert page.evaluate("window.shared") == {"text": text, "url": url}
    page.evaluate("() => { navigator.share = undefined }")
    page.click("#share")
    expect(page.locator("#share")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"{text} {url}"


def test_the_home_page_catches_up_when_the_player_returns_to_its_tab_even_under_the_focus(tab):
    player = entered(100).player
    tab.become(player).page.goto("/")
    tab.page.focus("#todays-dice")
    days.play(player)
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab.page.locator("#todays-dice")).to_have_attribute("data-state", "playing")
    expect(tab.page.locator("#todays-dice")).to_be_focused()
