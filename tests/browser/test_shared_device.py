"""A family with one phone."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.support.rigging import play_out

pytestmark = pytest.mark.slow
FAMILY = ["Eva", "Honzík", "Babička"]


def change_to(page, name):
    page.goto("/")
    page.locator(".players").get_by_role("button", name=name).tap()
    expect(page.locator(".players [aria-current]")).to_have_text(name)


def test_three_people_share_a_phone_and_one_signs_out_and_returns_by_their_link(open_tab):
    phone = open_tab(phone=True)
    page = phone.page
    tables = {}

    def roll_once_as(name):
        page.wait_for_url("**/games/*/")
        phone.click("#roll")
        tables[name] = page.url

    phone.start("Eva")
    roll_once_as("Eva")
    for name in FAMILY[1:]:
        page.goto("/")
        page.tap("text=Someone else is playing")
        page.fill("#nickname", name)
        page.press("#nickname", "Enter")
        page.tap("#play")
        roll_once_as(name)
    assert len(set(tables.values())) == 3

    own_pages = set()
    for name in FAMILY:
        change_to(page, name)
        page.goto(tables[name])
        assert phone.mark("rolls-left") == "18"
        play_out(Game.objects.get(nickname=name))
        page.reload()
        page.tap("#enter")
        page.wait_for_url("**/scores/**")
        page.goto("/me/")
        expect(page.locator("#player")).to_have_attribute("data-nickname", name)
        own_pages.add(page.url)
    assert len(own_pages) == 3
    page.goto("/scores/?view=players")
    names = [row.get_attribute("data-nickname") for row in page.locator("tr[data-rank]").all()]
    assert sorted(names) == sorted(FAMILY)

    page.goto("/me/")
    her_page = page.url
    page.tap("text=Sign out of this browser")
    page.tap("text=Make my key first")
    page.get_by_role("button", name="Make my key").tap()
    key = page.inner_text("#private-key")
    page.tap("text=Sign out of this browser")
    page.get_by_role("button", name="Sign out").tap()
    expect(page.locator(".players button")).to_have_text(["Eva", "Honzík"])

    page.tap("text=I have a key")
    page.fill("#key", key)
    page.tap("text=Keep both")
    page.tap("text=Open my games here")
    page.wait_for_url(her_page)
    expect(page.locator(".players button")).to_have_text(FAMILY)


def test_a_table_left_open_for_another_player_plays_on(open_tab):
    phone = open_tab(phone=True).start("Eva")
    other_tab = phone.page.context.new_page()
    other_tab.goto("/me/switch/")
    other_tab.fill("#nickname", "Jan")
    other_tab.press("#nickname", "Enter")
    expect(other_tab.locator(".players [aria-current]")).to_have_text("Jan")

    expect(phone.page.locator("#game h1")).to_contain_text("Eva")
    phone.click("#roll")
    assert phone.mark("rolls-left") == "18"


def test_a_long_name_in_the_header_takes_no_height_from_the_table(open_tab):
    page = open_tab(phone=True, locale="cs", viewport={"width": 320, "height": 640}).start("Eva").page
    height_alone = page.locator("header.bar").bounding_box()["height"]
    page.goto("/me/switch/")
    page.fill("#nickname", "Babička Růženka z Brna")
    page.press("#nickname", "Enter")
    expect(page.locator(".playing")).to_be_visible()
    assert page.locator("header.bar").bounding_box()["height"] == height_alone
