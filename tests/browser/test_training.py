"""The coach and the trainer, on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.domain import new_games
from games.domain.players import naming
from games.domain.table import moves
from games.domain.trainer import drills, training
from games.rules import strategy
from games.rules.position import Accept, Position
from tests.browser.steps import finish, press
from tests.browser.test_accessibility import RULES
from tests.support.rigging import play_out, secret_number

pytestmark = pytest.mark.slow
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


@pytest.fixture
def careless_game(transactional_db, monkeypatch):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(0))
    game, _ = moves.start(naming.new_player(), "Žofie")
    return play_out(game)


def position_on(page):
    expect(page.locator("#drill")).to_be_visible()
    dice = tuple(int(die.get_attribute("data-die")) for die in page.locator("[data-die]").all())
    return Position(dice, int(page.get_attribute("#drill", "data-rolls-left")))


def tap_the_best_move(page):
    move = strategy.best_move(position_on(page))
    if isinstance(move, Accept):
        page.tap(f"[name=figure][value={move.figure}]")
        return
    for position in move.positions:
        page.locator(".cup").nth(position).tap()
    page.tap("#roll")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_mistake_is_tried_again_until_it_is_right(open_tab, careless_game, scripts):
    page = open_tab(phone=True, java_script_enabled=scripts).become(careless_game.player).page
    page.goto(f"{careless_game.get_absolute_url()}review/")
    page.tap("#put-right")
    mistake = position_on(page)
    page.tap("#roll")
    expect(page.locator("#verdict")).to_contain_text("That move costs")
    expect(page.locator("#verdict [data-move]")).to_have_count(2)

    for _ in range(training.PAUSE):
        page.tap("#next")
        tap_the_best_move(page)
    page.tap("#next")
    assert position_on(page) == mistake
    tap_the_best_move(page)
    expect(page.locator("#verdict")).to_contain_text("Right!")


def test_the_trainer_is_played_by_the_tables_keys(tab):
    tab.page.goto("/train/?lesson=hold_a_pair")
    first = position_on(tab.page)
    for position in strategy.best_move(first).positions:
        tab.page.keyboard.press(str(position + 1))
    tab.page.keyboard.press("r")
    expect(tab.page.locator("#verdict")).to_contain_text("Right!")
    expect(tab.page.locator("#verdict h2")).to_be_focused()
    for stop in (".working summary", "#next"):
        tab.page.keyboard.press("Tab")
        expect(tab.page.locator(stop)).to_be_focused()
    tab.page.keyboard.press("Enter")
    assert position_on(tab.page) != first


def test_a_change_of_language_keeps_the_drill_and_its_ticked_dice(tab):
    page = tab.page
    page.goto("/train/?lesson=add_a_high_die")
    position = position_on(page)
    for at in (1, 4):
        page.locator(".cup").nth(at).click()
    press(tab, "[name=language]")
    expect(page.locator("html")).to_have_attribute("lang", "cs")
    assert (position_on(page), tab.held) == (position, [1, 4])


def test_a_verdict_that_fails_to_load_can_be_asked_for_again(tab):
    tab.refusals_expected = True
    page = tab.start().page
    page.route("**/verdict/", lambda route: route.abort())
    finish(tab)
    expect(page.locator("#retry-verdict")).to_be_visible()
    expect(page.locator("#summary")).to_have_count(0)
    page.unroute("**/verdict/")
    page.click("#retry-verdict")
    expect(page.locator("#summary")).to_be_visible()
    expect(page.locator("#retry-verdict")).to_have_count(0)


def tour(page, game):
    page.goto(f"{game.get_absolute_url()}review/")
    yield
    page.goto("/learn/")
    yield
    page.goto("/train/")
    yield
    page.click("#roll")
    expect(page.locator("#verdict")).to_be_visible()
    yield
    everything = [*drills.of_course().values(), *drills.recent_mistakes(game.player)]
    training.record(game.player, {drill.key: True for drill in everything})
    page.goto("/train/")
    yield


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_coachs_pages_pass_axe_and_fit_320_px_with_large_text(open_tab, careless_game, scheme):
    tab = open_tab(color_scheme=scheme, locale="cs", viewport={"width": 320, "height": 640})
    page = tab.become(careless_game.player).page
    for _ in tour(page, careless_game):
        violations = Axe().run(page, options=RULES).response["violations"]
        assert [(violation["id"], violation["nodes"][0]["html"]) for violation in violations] == []
        page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert not page.evaluate(SCROLLS_SIDEWAYS), page.url
