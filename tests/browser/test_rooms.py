"""A family in a room, and what goes wrong on such evenings."""

import pytest
from playwright.sync_api import expect

from games.domain.rooms import membership, rounds
from games.models import Game, Room
from tests.browser.steps import finish, join, picture, press, pupils, unfold
from tests.browser.tabs import Tab
from tests.support.rigging import play_out
from tests.support.rooms import gathered, play_round
from tests.support.word_lists import block_only

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("secret")]


def make_room(tab, nickname):
    tab.page.goto("/rooms/")
    tab.page.fill("#nickname", nickname)
    press(tab, "#make-room")
    return Room.objects.get()


def test_a_family_with_one_tablet(open_tab):
    tablet = open_tab(viewport={"width": 800, "height": 1100}, has_touch=True, locale="cs")
    room = make_room(tablet, "Máma")
    tablet.page.click("#same-device summary")
    for name in ("Táta", "Kuba"):
        tablet.page.fill("#newcomer", name)
        press(tablet, "#add-newcomer")
    picture(tablet, "family-1-room")
    press(tablet, "#use-own-dice")
    expect(tablet.page.locator("#own-dice-advice")).to_have_count(0)
    press(tablet, "#next-round")
    for handed_over in (True, True, False):
        finish(tablet)
        picture(tablet, f"family-2-end-{handed_over}")
        if handed_over:
            press(tablet, ".hand-over.primary")
    assert sorted(Game.objects.values_list("nickname", flat=True)) == ["Kuba", "Máma", "Táta"]
    assert not room.rounds.get().has_same_dice
    press(tablet, "#next-round")
    assert tablet.mark("rolls-left") == "19"


def test_news_keeps_the_focus_and_the_typed_text_and_tells_a_reader_only_of_rounds(open_tab):
    tab = open_tab()
    room = make_room(tab, "Ota")
    owner = room.members.get().player
    tab.page.click("#settings summary")
    tab.page.locator("#room-name").press_sequentially("Naše tř")
    first, _second = pupils(room, 2)
    expect(tab.page.locator("#standings [data-member]")).to_have_count(3)
    expect(tab.page.locator("#room-announcer")).to_have_text("")
    rounds.start_next(room, owner, 0)
    play_out(rounds.play(room, first))
    expect(tab.page.locator("#standings [data-state=done]")).to_have_count(1)
    expect(tab.page.locator("#room-announcer")).to_have_text("Round 1 is on.")
    tab.page.keyboard.type("ída")
    expect(tab.page.locator("#room-name")).to_have_value("Naše třída")


def test_a_page_says_so_while_it_is_cut_off_and_then_catches_up(open_tab):
    tab = open_tab(phone=True)
    tab.refusals_expected = True
    room = make_room(tab, "Ota")
    tab.page.route("**/*since=*", lambda route: route.fulfill(content_type="text/html", body="<p>Log in"))
    expect(tab.page.locator("#offline")).to_be_visible()
    pupils(room, 1)
    tab.page.unroute("**/*since=*")
    expect(tab.page.locator("#standings [data-member]")).to_have_count(2)
    expect(tab.page.locator("#offline")).to_be_hidden()


def test_a_member_who_is_removed_from_a_locked_room_is_told(open_tab):
    owner, eva = open_tab(), open_tab()
    eva.refusals_expected = True
    room = make_room(owner, "Ota")
    join(eva, room.get_absolute_url(), "Eva")
    unfold(owner, "settings")
    press(owner, "#lock")
    first, second = room.members.present()
    membership.remove(room, first.player, second.player.tag)
    expect(eva.page.locator("[role=alert]")).to_contain_text("locked")


def test_a_room_is_played_without_javascript(open_tab):
    tab = open_tab(java_script_enabled=False)
    room = make_room(tab, "Ota")
    pupils(room, 1)
    press(tab, "text=Refresh")
    expect(tab.page.locator("#standings [data-member]")).to_have_count(2)
    press(tab, "#next-round")
    press(tab, "#roll")
    assert tab.page.get_attribute("#standings .own", "data-rolls-left") == "18"


def test_a_refused_nickname_outlasts_the_news(open_tab):
    block_only("debil")
    room = make_room(open_tab(), "Ota")
    tab = open_tab(phone=True)
    tab.refusals_expected = True
    join(tab, room.get_absolute_url(), "debil")
    pupils(room, 1)
    expect(tab.page.locator("#standings [data-member]")).to_have_count(2)
    expect(tab.page.locator("#nickname")).to_have_value("debil")


def test_three_tabs_of_one_tablet_each_stay_their_players(open_tab):
    mother = open_tab(viewport={"width": 800, "height": 1100})
    room = make_room(mother, "Máma")
    unfold(mother, "same-device")
    for name in ("Táta", "Kuba"):
        mother.page.fill("#newcomer", name)
        press(mother, "#add-newcomer")
    expect(mother.page.locator("header .playing")).to_have_text("Máma")
    unfold(mother, "running")
    press(mother, "#start-round")

    tabs = {"Máma": mother}
    for name in ("Táta", "Kuba"):
        tab = tabs[name] = Tab(mother.page.context.new_page())
        tab.page.goto(room.get_absolute_url())
        press(tab, f".hand-over:has-text('{name}')")
        tab.page.goto(room.get_absolute_url())
    press(mother, "#play")
    mother.step()
    mother.page.goto("/me/switch/")
    mother.page.fill("#nickname", "Soused")
    press(mother, "main form:has(#nickname) button")
    pupils(room, 1)

    for name in ("Táta", "Kuba"):
        page = tabs[name].page
        expect(page.locator("#standings [data-member]")).to_have_count(4)
        expect(page.locator("#standings .own")).to_have_attribute("data-nickname", name)
        expect(page.locator("#settings, #was-removed")).to_have_count(0)
        expect(page.locator("#change-to-owner")).to_contain_text("Máma")
    picture(tabs["Táta"], "family-3-second-tab")
    press(tabs["Táta"], "#continue")
    tabs["Táta"].click("#roll")
    tabs["Táta"].click("#roll")
    assert dict(Game.objects.values_list("nickname", "move")) == {"Máma": 2, "Táta": 3, "Kuba": 1}


def test_the_owner_strikes_a_result_and_hands_the_room_over_on_a_phone(open_tab):
    ota, eva = gathered("Ota", "Eva")
    play_round(ota, {ota: 100, eva: 300})
    tab = open_tab(phone=True, locale="cs").become(ota.player)
    tab.page.goto(f"/rooms/{ota.code}/rounds/1/")
    unfold(tab, "striking")
    tab.page.select_option("#struck-result", label="Eva (300)")
    press(tab, "#strike")
    expect(tab.page.locator("[data-struck]")).to_contain_text("škrtnuto")
    picture(tab, "owner-1-struck")
    tab.page.goto(f"/rooms/{ota.code}/")
    unfold(tab, "running", "settings")
    picture(tab, "owner-2-settings")
    tab.page.select_option("#heir", label="Eva")
    press(tab, "#hand-over")
    expect(tab.page.locator("#room")).to_have_attribute("data-owner", eva.tag)
