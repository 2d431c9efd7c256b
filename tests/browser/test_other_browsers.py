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
    tab.page.click("#roll-by-roll summary")
    tab.page.click("#check-dice font")
    expect(tab.page.locator("[data-verdict=unwitnessed]")).to_be_visible()


def test_the_browsers_own_darkening_leaves_dark_pips_on_light_dice(open_tab, first_roll):
    first_roll(1, 1, 2, 3, 4, 5)
    page = open_tab(color_scheme="light", reduced_motion="reduce").start().page
    die = page.locator("[data-die]").first.bounding_box()

    def spot(across):
        corner = {"x": die["x"] + die["width"] * across, "y": die["y"] + die["height"] / 2}
        return page.screenshot(clip={**corner, "width": 1, "height": 1})

    pip, body, slip = spot(0.5), spot(0.25), page.locator(".slip").screenshot()
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert page.locator(".slip").screenshot() != slip
    assert spot(0.5) == pip
    assert spot(0.25) == body
