"""A move on a slow or broken connection, or from an outdated page, is made once or not at all."""

import pytest
from playwright.sync_api import expect

from games.domain.table import moves
from games.models import Game, Roll

pytestmark = pytest.mark.slow


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_an_old_tab_catches_up_and_says_so(pokr):
    pokr.refusals_expected = True
    game = Game.objects.get()
    moves.play(game, 1, moves.Hold(frozenset({5})))
    pokr.page.click(".cup")
    pokr.click("#roll")
    expect(pokr.page.locator("[role=alert]")).to_contain_text("moved on")
    assert pokr.mark("rolls-left") == "18"
    assert pokr.held == [5]


@pytest.mark.parametrize("arrives", [True, False])
def test_a_move_lost_on_the_way_there_or_back_is_retried_for_one_roll(pokr, arrives):
    def lose(route):
        if arrives:
            route.fetch()
        route.abort()

    pokr.refusals_expected = True
    pokr.page.route("**/roll/", lose, times=1)
    pokr.page.click(".cup")
    pokr.page.click("#roll")
    expect(pokr.page.locator("[role=alert]")).to_contain_text("the roll may have counted")
    pokr.click("#retry")
    assert [roll.held for roll in Roll.objects.all()] == [(), (0,)]
    assert pokr.held == [0]
    assert pokr.page.locator("[role=alert]").count() == 0


def test_five_dice_tapped_on_a_slow_connection_are_all_held(open_tab):
    tab = open_tab(phone=True).start()
    boxes = [cup.bounding_box() for cup in tab.page.locator(".cup").all()]
    with tab.moving(), tab.stalled():
        tab.page.tap("#roll")
        expect(tab.page.locator("#game")).to_have_attribute("aria-busy", "true")
        for box in boxes[:5]:
            tab.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        assert tab.held == [0, 1, 2, 3, 4]
    with tab.moving():
        tab.page.tap("#roll")
    assert [roll.held for roll in Roll.objects.all()] == [(), (), (0, 1, 2, 3, 4)]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_a_press_on_a_die_that_spans_the_swap_still_counts(pokr):
    with pokr.moving(), pokr.stalled():
        pokr.page.click("#roll")
        pokr.page.locator(".cup").nth(2).hover()
        pokr.page.mouse.down()
    pokr.page.mouse.up()
    assert pokr.held == [2]


def test_roll_pressed_while_a_figure_is_on_its_way_waits_its_turn(pokr):
    with pokr.moving(2), pokr.stalled():
        pokr.page.click("[value=pokr]")
        pokr.page.click("#roll")
    assert pokr.mark("score") == "22"
    assert pokr.mark("rolls-left") == "18"


def test_a_tap_during_the_roll_after_a_figure_is_kept(pokr):
    pokr.click("[value=pokr]")
    with pokr.moving(), pokr.stalled():
        pokr.page.click("#roll")
        pokr.page.locator(".cup").nth(4).click(force=True)
    assert pokr.held == [4]


def test_nothing_can_be_held_when_the_roll_after_a_figure_has_failed(pokr):
    pokr.refusals_expected = True
    pokr.click("[value=pokr]")
    pokr.page.route("**/roll/", lambda route: route.abort(), times=1)
    pokr.page.click("#roll")
    expect(pokr.page.locator("#retry")).to_be_visible()
    expect(pokr.page.locator("[name=hold]:disabled")).to_have_count(6)


def test_a_player_whose_cookies_are_gone_is_told_and_offered_a_way_on(pokr):
    pokr.refusals_expected = True
    pokr.page.context.clear_cookies()
    pokr.page.click("#roll")
    expect(pokr.page.locator("[role=alert]")).to_contain_text("where its player is signed in")
    assert pokr.page.get_attribute("[role=alert] a", "href") == "/"
    assert pokr.page.locator("#retry").count() == 0


def test_a_tick_made_after_a_lost_answer_never_lands_on_other_dice(pokr):
    pokr.refusals_expected = True
    pokr.page.route("**/roll/", lose_the_answer, times=1)
    pokr.page.click("#roll")
    expect(pokr.page.locator("#retry")).to_be_visible()
    pokr.page.click(".cup")
    pokr.click("#retry")
    expect(pokr.page.locator("[role=alert]")).to_contain_text("The roll did count")
    assert pokr.held == []
    assert pokr.mark("rolls-left") == "18"


@pytest.mark.parametrize(
    ("route", "lost", "next_tap", "move"),
    [("roll", "#roll", "[value=pokr]", "roll"), ("accept", "[value=pokr]", "#roll", "figure")],
)
def test_a_move_whose_answer_was_lost_is_said_to_have_counted(pokr, route, lost, next_tap, move):
    pokr.refusals_expected = True
    pokr.page.route(f"**/{route}/", lose_the_answer, times=1)
    pokr.page.click(lost)
    expect(pokr.page.locator("[role=alert]")).to_contain_text(f"the {move} may have counted")
    pokr.click(next_tap)
    expect(pokr.page.locator("[role=alert]")).to_contain_text(f"The {move} did count")


@pytest.mark.parametrize("status", [200, 404])
def test_a_portals_page_never_takes_the_place_of_the_table(pokr, status):
    pokr.refusals_expected = True
    portal = "<title>Hotel</title><p role='alert'>Log in to the Wi-Fi</p>"
    pokr.page.route("**/roll/", lambda route: route.fulfill(status=status, body=portal), times=1)
    pokr.page.click("#roll")
    expect(pokr.page.locator("[role=alert]")).to_contain_text("No answer came")
    assert "Hotel" not in pokr.page.title()
    pokr.click("#retry")
    assert pokr.mark("rolls-left") == "18"


BREAK_ONE_SWAP = """() => {
  const parent = document.getElementById("game").parentNode;
  parent.insertBefore = () => { delete parent.insertBefore; throw new Error("broken swap"); };
}"""


def test_a_swap_that_throws_leaves_a_table_that_can_try_again(pokr):
    pokr.refusals_expected = True
    pokr.page.evaluate(BREAK_ONE_SWAP)
    pokr.page.click("#roll")
    pokr.click("#retry")
    assert pokr.mark("rolls-left") == "18"
    pokr.errors = [error for error in pokr.errors if "broken swap" not in error]
