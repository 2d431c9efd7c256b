import pytest
from playwright.sync_api import expect

from games.models import Game, Roll
from scores.models import Entry

pytestmark = pytest.mark.slow


def test_a_double_click_spends_one_roll_even_if_the_answer_comes_between_its_clicks(pokr):
    with pokr.moving():
        pokr.page.dblclick("#roll")
    pokr.click("#roll")
    pokr.page.mouse.down(click_count=2)
    pokr.page.mouse.up(click_count=2)
    pokr.click("#roll")
    assert sum(url.endswith("/roll/") for url in pokr.requests) == 3
    assert pokr.mark("rolls-left") == "16"
    assert pokr.page.locator("[role=alert]").count() == 0


def test_after_a_reload_or_back_and_forward_what_looks_held_will_be_held(pokr):
    pokr.page.click(".cup")
    pokr.click("#roll")
    pokr.page.locator(".cup").nth(3).click()
    pokr.page.reload()
    assert pokr.held == [0]
    pokr.page.locator(".cup").nth(3).click()
    pokr.page.go_back()
    pokr.page.go_forward()
    expect(pokr.page.locator("header")).to_be_visible()
    looks_held = tuple(pokr.held)
    pokr.click("#roll")
    assert pokr.mark("rolls-left") == "17"
    assert Roll.objects.last().held == looks_held


def test_logging_in_to_the_admin_beside_the_game_does_not_stop_it(pokr, moderator):
    pokr.refusals_expected = True
    admin = pokr.page.context.new_page()
    admin.goto("/admin/")
    admin.fill("[name=username]", "moderator")
    admin.fill("[name=password]", "a long password")
    admin.click("[type=submit]")
    expect(admin.locator("#queue")).to_be_visible()
    pokr.click("#roll")
    assert pokr.mark("rolls-left") == "18"
    assert pokr.page.locator("[role=alert]").count() == 0


@pytest.mark.parametrize(("motion", "thrown"), [("no-preference", "tumble"), ("reduce", "none")])
def test_thrown_dice_tumble_and_held_ones_lie_still(open_tab, motion, thrown):
    tab = open_tab(reduced_motion=motion).start()
    tab.page.click(".cup")
    tab.click("#roll")
    names = tab.page.locator("[data-die]").evaluate_all(
        "dice => dice.map(d => getComputedStyle(d).animationName)"
    )
    assert names == ["none"] + [thrown] * 5


def test_a_strangers_double_click_on_play_makes_one_player(tab):
    tab.page.goto("/")
    tab.page.fill("#nickname", "Žofie")
    tab.page.route("**/games/", lambda route: route.fulfill(status=204))
    tab.page.evaluate("window.sent = []; addEventListener('submit', (e) => sent.push(!e.defaultPrevented))")
    tab.page.evaluate("const play = document.querySelector('.start button'); play.click(); play.click()")
    assert tab.page.evaluate("sent") == [True, False]


@pytest.mark.parametrize(("width", "height"), [(360, 640), (844, 390)])
def test_one_tap_too_many_neither_enters_the_game_nor_starts_another(open_tab, width, height):
    tab = open_tab(phone=True, viewport={"width": width, "height": height}).start()
    roll = tab.page.locator("#roll").bounding_box()
    url = tab.page.url
    tab.finish()
    for share in (0.1, 0.5, 0.9):
        tab.page.mouse.click(roll["x"] + share * roll["width"], roll["y"] + roll["height"] - 1)
    expect(tab.page.locator("#enter")).to_be_in_viewport(ratio=1)
    assert tab.page.url == url
    assert Game.objects.count() == 1
    assert Entry.objects.count() == 0


def test_a_double_tap_cannot_zoom_and_a_pinch_can(pokr):
    expect(pokr.page.locator(".cup").first).to_have_css("touch-action", "manipulation")
    assert pokr.page.get_attribute("[name=viewport]", "content") == "width=device-width, initial-scale=1"
