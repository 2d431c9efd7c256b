"""The table's effects, and its two switches: sound, and the roll that comes by itself."""

import pytest
from playwright.sync_api import expect

from games.models import Game, Roll
from tests.browser.steps import finish, press

pytestmark = pytest.mark.slow

LISTEN = """
window.heard = { sounds: 0, vibrations: 0 };
navigator.vibrate = () => heard.vibrations++;
for (const kind of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
  const start = kind.prototype.start;
  kind.prototype.start = function (at) { heard.sounds++; start.call(this, at); };
}
"""
FACES_SHOWN = "dice => dice.map(die => Number(die.firstElementChild.getAttribute('href').at(-1)))"
WATCH_EFFECTS = """() => {
  window.launched = [];
  new MutationObserver((changes) => launched.push(...changes.flatMap((change) => [...change.addedNodes])))
    .observe(document.querySelector(".effects"), { childList: true });
}"""


def stop_the_clock(tab):
    """From now on the page's timers run only when the test says so."""
    tab.page.clock.install(time=0)
    tab.page.reload()
    tab.page.clock.pause_at(3600)


def test_sound_and_vibration_are_off_until_switched_on_and_then_remembered(tab, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    tab.page.add_init_script(LISTEN)
    page = tab.start().page
    tab.click("[value=pokr]")
    assert page.evaluate("heard") == {"sounds": 0, "vibrations": 0}
    page.check("#sound")
    page.wait_for_function("() => heard.sounds > 0")
    page.reload(wait_until="networkidle")
    expect(page.locator("#sound")).to_be_checked()
    tab.click("#roll")
    page.wait_for_function("() => heard.sounds > 6 && heard.vibrations === 2")
    page.uncheck("#sound")
    heard = page.evaluate("heard")
    tab.click("#roll")
    assert page.evaluate("heard") == heard


def test_the_page_rolls_by_itself_after_a_figure_only_with_the_switch_on_and_only_once(pokr, first_roll):
    stop_the_clock(pokr)
    page = pokr.page
    pokr.click("[value=pokr]")
    page.clock.run_for(5000)
    pokr.click("#roll")
    assert pokr.mark("rolls-left") == "18"

    page.check("#auto-roll")
    page.click("#give-up summary")
    press(pokr, "#give-up button")
    page.clock.pause_at(7200)
    pokr.click("[value=pokr]")
    with pokr.moving(), pokr.stalled(), page.expect_request("**/roll/"):
        page.clock.run_for(2000)  # The page rolls, and the network is slow to answer.
    page.click("#roll")  # Out of habit, before the new dice could be seen.
    page.clock.run_for(5000)
    pokr.click("#roll")
    assert Roll.objects.filter(game=Game.objects.last()).count() == 3
    assert sum(url.endswith("/roll/") for url in pokr.requests) == 3


def test_a_player_who_rolls_first_gets_no_second_roll(pokr):
    stop_the_clock(pokr)
    pokr.page.check("#auto-roll")
    pokr.click("[value=pokr]")
    pokr.click("#roll")
    pokr.page.clock.run_for(5000)
    pokr.click("#roll")
    assert sum(url.endswith("/roll/") for url in pokr.requests) == 2


def test_the_roll_by_itself_is_offered_once_after_the_first_game(open_tab):
    tab = open_tab(phone=True).start()
    expect(tab.page.locator("#auto-roll-offer")).to_be_hidden()
    finish(tab)
    expect(tab.page.locator("#auto-roll-offer")).to_be_in_viewport(ratio=1)
    expect(tab.page.locator("#auto-roll")).not_to_be_checked()
    press(tab, "#again")
    finish(tab)
    expect(tab.page.locator("#outcome")).to_be_visible()
    expect(tab.page.locator("#auto-roll-offer")).to_be_hidden()


def test_thrown_dice_show_face_after_face_until_the_answer_and_the_old_ones_if_none_comes(pokr):
    pokr.refusals_expected = True
    stop_the_clock(pokr)
    dice = pokr.page.locator("[data-die]")
    waiting = []
    pokr.page.route("**/roll/", lambda route: waiting.append(route))
    pokr.page.click(".cup")
    with pokr.page.expect_request("**/roll/"):
        pokr.page.click("#roll")
    for _turn in range(3):
        before = dice.evaluate_all(FACES_SHOWN)
        pokr.page.clock.run_for(90)
        changed = [old != new for old, new in zip(before, dice.evaluate_all(FACES_SHOWN), strict=True)]
        assert changed == [False] + [True] * 5
    waiting[0].abort()
    expect(pokr.page.locator("#retry")).to_be_visible()
    assert dice.evaluate_all(FACES_SHOWN) == [3, 3, 3, 3, 5, 5]


@pytest.mark.parametrize(("motion", "kinds"), [("no-preference", ["+21", ""]), ("reduce", [])])
def test_points_fly_and_a_rare_figure_gets_confetti_unless_motion_is_reduced(
    open_tab, first_roll, motion, kinds
):
    first_roll(1, 2, 3, 4, 5, 6)
    tab = open_tab(reduced_motion=motion).start()
    tab.page.evaluate(WATCH_EFFECTS)
    tab.click("[value=postupka]")
    expect(tab.page.locator(".frame.cheer")).to_contain_text("Postupka")
    expect(tab.page.locator("#score")).to_have_text("21")
    assert tab.page.evaluate("[...new Set(launched.map((piece) => piece.textContent))]") == kinds
