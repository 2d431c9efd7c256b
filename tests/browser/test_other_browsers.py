"""The table in a browser that is older, translates the page, or darkens it by itself."""

import pytest
from playwright.sync_api import expect

from tests.support.rigging import played_game

pytestmark = pytest.mark.slow

NO_POPOVERS = """
for (const name of ["popover", "showPopover", "hidePopover"]) delete HTMLElement.prototype[name];
for (const [owner, name] of [[Element, "matches"], [Document, "querySelector"]]) {
  const original = owner.prototype[name];
  owner.prototype[name] = function (selector) {
    if (selector.includes(":popover-open")) throw new SyntaxError(selector);
    return original.call(this, selector);
  };
}
"""
TRANSLATE = """() => {
  const buttons = document.querySelectorAll("main button");
  for (const button of buttons) button.innerHTML = `<font>${button.innerHTML}</font>`;
  navigator.share = async (shared) => (window.shared = shared);
}"""


def test_without_popovers_the_figures_open_and_close_and_the_keys_work(tab):
    tab.page.add_init_script(NO_POPOVERS)
    figures = tab.start().page.locator("#figures")
    for close in (figures.locator("button").click, lambda: tab.page.keyboard.press("Escape")):
        tab.page.click("#show-figures")
        expect(figures).to_be_in_viewport()
        close()
        expect(figures).to_be_hidden()
    with tab.moving():
        tab.page.keyboard.press("r")


def test_buttons_work_once_their_labels_are_translated(tab):
    tab.page.goto(played_game().get_absolute_url())
    tab.page.evaluate(TRANSLATE)
    tab.page.click("#share font")
    assert "Žofie" in tab.page.evaluate("shared.text")
    tab.page.click("#check-dice font")
    expect(tab.page.locator("[data-verdict=unwitnessed]")).to_be_visible()


def test_the_browsers_own_darkening_leaves_the_dice_alone(open_tab):
    page = open_tab(color_scheme="light", reduced_motion="reduce").start().page
    dice, slip = page.locator(".dice"), page.locator(".slip")
    dice_before, slip_before = dice.screenshot(), slip.screenshot()
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert slip.screenshot() != slip_before
    assert dice.screenshot() == dice_before
