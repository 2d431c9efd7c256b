"""A family in a room, and what goes wrong on such evenings."""

import re

import pytest
from playwright.sync_api import expect

from games.domain.rooms import going, rounds
from games.models import Game, Room
from games.web.rooms import polls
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
            press(tablet, ".play-form .primary")
    assert sorted(Game.objects.values_list("nickname", flat=True)) == ["Kuba", "Máma", "Táta"]
    assert not room.rounds.get().has_same_dice
    press(tablet, "#next-round")
    assert tablet.mark("rolls-left") == "19"


def test_news_keeps_the_focus_and_the_typed_text_and_tells_a_reader_only_of_rounds(open_tab):
    tab = open_tab()
    room = make_room(tab, "Ota")
    owner = room.members.get().player
    unfold(tab, "seasons-and-settings", "settings")
    tab.page.locator("#room-name").press_sequentially("Naše tř")
    (first,) = pupils(room, 1)
    expect(tab.page.locator("#standings [data-member]")).to_have_count(2)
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
    unfold(owner, "seasons-and-settings", "settings")
    press(owner, "#lock")
    first, second = room.members.present()
    going.remove(room, first.player, second.player.tag)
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


def test_three_tabs_of_one_tablet_each_play_their_own_game_whoever_is_current(open_tab):
    mother = open_tab(viewport={"width": 800, "height": 1100})
    room = make_room(mother, "Máma")
    unfold(mother, "same-device")
    for name in ("Táta", "Kuba"):
        mother.page.fill("#newcomer", name)
        press(mother, "#add-newcomer")
    press(mother, "text=Play as Máma")

    tabs = {"Máma": mother}
    for name in ("Táta", "Kuba"):
        tab = tabs[name] = Tab(mother.page.context.new_page())
        tab.page.goto(room.get_absolute_url())
        press(tab, f"text=Play as {name}")
    neighbour = Tab(mother.page.context.new_page())
    neighbour.page.goto("/me/switch/")
    neighbour.page.fill("#nickname", "Soused")
    press(neighbour, "main form:has(#nickname) button")

    for name, rolls in {"Máma": 1, "Táta": 2, "Kuba": 0}.items():
        tabs[name].page.reload()
        expect(tabs[name].page.locator("#game h1")).to_contain_text(name)
        for _roll in range(rolls):
            tabs[name].click("#roll")
    assert dict(Game.objects.values_list("nickname", "move")) == {"Máma": 2, "Táta": 3, "Kuba": 1}
    neighbour.page.goto(room.get_absolute_url())
    expect(neighbour.page.locator("#next-step .button")).to_have_text([f"Go on as {name}" for name in tabs])
    expect(neighbour.page.locator("#settings")).to_have_count(1)
    picture(neighbour, "family-3-second-tab")


def test_a_tab_that_stays_open_over_an_upgrade_loads_its_own_page_again(open_tab, monkeypatch):
    (ota,) = gathered("Ota")
    ota.next_round()
    ota.play()
    tab = open_tab().become(ota.player)
    tab.refusals_expected = True
    for path in (f"/rooms/{ota.code}/", ota.url):
        tab.page.goto(path)
        with tab.page.expect_navigation():
            monkeypatch.setattr(polls, "release", lambda path=path: str(len(path)))
            tab.page.evaluate("htmx.trigger(document.body, 'refresh')")
        assert tab.page.url.endswith(path)
        expect(tab.page.locator("[data-poll]")).to_have_count(1)


def test_a_poll_that_is_under_way_does_not_swallow_a_move(open_tab):
    (ota,) = gathered("Ota")
    ota.next_round()
    ota.play()
    tab = open_tab().become(ota.player)
    tab.refusals_expected = True
    tab.page.goto(ota.url)
    tab.page.route("**/news/*", lambda route: None)
    with tab.page.expect_request("**/news/*"):
        tab.page.evaluate("htmx.trigger(document.body, 'refresh')")
    tab.click("#roll")
    expect(tab.page.locator("#offline")).to_be_hidden()


@pytest.mark.parametrize("hours", [-1, 1])
def test_a_countdown_follows_the_server_when_the_devices_clock_is_corrected(open_tab, hours):
    teacher, adam = gathered("Učitelka", "Adam", kind="class")
    teacher.next_round(minutes=10)
    adam.play()
    tab = open_tab().become(adam.player)
    tab.page.goto(adam.url)
    with tab.page.expect_response("**/healthz"):
        tab.page.evaluate(
            "shift => { const now = Date.now; Date.now = () => now() + shift; }", hours * 3_600_000
        )
    expect(tab.page.locator(".countdown")).to_have_text(re.compile(r"^9:\d\d$"))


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
    unfold(tab, "seasons-and-settings", "running", "members", "settings")
    picture(tab, "owner-2-settings")
    tab.page.select_option("#new-owner", label="Eva")
    press(tab, "#hand-over")
    expect(tab.page.locator("#room")).to_have_attribute("data-owner", eva.tag)
