import pytest
from playwright.sync_api import expect

from games.domain import new_games
from games.models import Game, Player
from tests.support.rigging import secret_ending

pytestmark = pytest.mark.slow


def test_a_whole_game_by_keyboard_alone(tab, first_roll):
    def focused():
        return tab.page.evaluate("document.activeElement.id")

    def tab_to(name):
        for _ in range(20):
            if focused() == name:
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reaches #{name}")

    first_roll(3, 3, 3, 3, 5, 5)
    keys = tab.page.keyboard
    tab.page.goto("/")
    tab_to("nickname")
    keys.type("qwer 123\n")
    tab.page.wait_for_url("**/games/*/")
    tab_to("hold-0")
    keys.press("Space")
    keys.press("Digit2")
    tab.page.dispatch_event("body", "keydown", {"key": "š", "code": "Digit3"})
    with tab.moving():
        keys.press("r")
    assert tab.held == [0, 1, 2]
    assert focused() == "hold-0"
    expect(tab.page.locator("#announcer")).to_contain_text("Dice: 3, 3, 3")
    expect(tab.page.locator("#announcer")).to_contain_text("Čísla (")
    while tab.mark("status") == "playing":
        with tab.moving():
            keys.press("q" if tab.has_offer else "r")
        assert focused()
    tab_to("enter")
    keys.press("Enter")
    expect(tab.page.locator("#you")).to_have_attribute("data-nickname", "qwer 123")


def test_keys_never_fire_in_a_text_field_and_can_be_turned_off_for_good(pokr):
    Player.objects.update(masked=True)  # Such a player is asked for a name.
    pokr.page.reload()
    pokr.page.click("#give-up summary")
    pokr.page.locator("#nickname").press_sequentially("1qr")
    pokr.page.uncheck("#keys-on")
    pokr.page.reload()
    pokr.page.keyboard.type("1qr")
    assert pokr.held == []
    pokr.click("#roll")
    assert Game.objects.get().move == 2
    assert Game.objects.get().score == 0


def test_after_the_last_roll_the_focus_goes_to_the_last_figure(tab, monkeypatch):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_ending(with_offer=True))
    tab.start()
    for _ in range(19):
        with tab.moving():
            tab.page.press("#roll", "Space")
    expect(tab.page.locator("[name=figure]").first).to_be_focused()
    expect(tab.page.locator("#announcer")).to_contain_text("Take your last figure")


def test_focusing_an_offer_shows_its_dice(pokr):
    pokr.page.keyboard.press("Tab")
    pokr.page.focus("[value=dva_plus_tri]")
    for at, opacity in enumerate(["1", "1", "1", "0.3", "1", "1"]):
        expect(pokr.page.locator("[data-die]").nth(at)).to_have_css("opacity", opacity)


def test_a_key_that_holds_a_die_is_announced(pokr):
    pokr.page.keyboard.press("Digit5")
    expect(pokr.page.locator("#announcer")).to_have_text("Die 5: 5, held")
    expect(pokr.page.locator("#roll")).to_have_attribute("aria-keyshortcuts", "R")


def test_a_screen_reader_is_taught_the_game_too(tab, first_roll):
    first_roll(2, 3, 2, 6, 4, 3)
    expect(tab.start().page.locator("#announcer")).to_contain_text("Tap the dice that you want to hold")
