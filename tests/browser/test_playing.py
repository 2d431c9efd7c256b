import pytest
from playwright.sync_api import expect

from games.domain import moves
from games.models import Game, Roll
from scores.models import Entry
from tests.support.rigging import secret_ending


@pytest.mark.parametrize("javascript", [True, False])
def test_a_whole_game_from_the_nickname_to_the_board(open_tab, first_roll, javascript):
    first_roll(3, 3, 3, 3, 5, 5)
    tab, loads = open_tab(java_script_enabled=javascript).start("Žofie Šťastná"), []
    tab.page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    for at in (0, 1, 2):
        tab.page.locator(".cup").nth(at).click()
    tab.click("#roll")
    assert (tab.held, Roll.objects.last().held) == ([0, 1, 2], (0, 1, 2))
    tab.finish()
    expect(tab.page.locator("#replay tbody tr")).to_have_count(20)
    assert bool(loads) != javascript
    tab.page.click("#enter")
    row = tab.page.locator("tr[data-rank='1'][data-nickname='Žofie Šťastná']")
    expect(row).to_have_attribute("data-points", str(Game.objects.get().score))
    tab.page.click("text=Play again")
    expect(tab.page.locator("#game")).to_have_attribute("data-rolls-left", "19")


def test_a_double_click_spends_one_roll_even_if_the_answer_comes_between_its_clicks(pokr):
    with pokr.moving():
        pokr.page.dblclick("#roll")
    pokr.click("#roll")
    pokr.page.mouse.down(click_count=2)
    pokr.page.mouse.up(click_count=2)
    pokr.click("#roll")
    assert sum(url.endswith("/roll/") for url in pokr.requests) == 3
    assert (pokr.mark("rolls-left"), pokr.page.locator("[role=alert]").count()) == ("16", 0)


def test_an_old_tab_catches_up_and_says_so(pokr):
    pokr.refusals_expected = True
    game = Game.objects.get()
    moves.play(game, 1, moves.Hold(frozenset({5})))
    pokr.page.click(".cup")
    pokr.click("#roll")
    expect(pokr.page.locator("[role=alert]")).to_contain_text("moved on")
    assert (pokr.mark("rolls-left"), pokr.held) == ("18", [5])


def test_after_a_reload_or_back_and_forward_what_looks_held_will_be_held(pokr):
    pokr.page.click(".cup")
    pokr.click("#roll")
    pokr.page.locator(".cup").nth(3).click()
    pokr.page.reload()
    assert pokr.held == [0]
    pokr.page.go_back()
    pokr.page.go_forward()
    expect(pokr.page.locator("header")).to_be_visible()
    pokr.click("#roll")
    assert (pokr.mark("rolls-left"), Roll.objects.last().held) == ("17", (0,))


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
    expect(pokr.page.locator("[role=alert]")).to_contain_text("did not get through")
    pokr.click("#retry")
    assert [roll.held for roll in Roll.objects.all()] == [(), (0,)]
    assert (pokr.held, pokr.page.locator("[role=alert]").count()) == ([0], 0)


def test_logging_in_to_the_admin_beside_the_game_does_not_stop_it(pokr, moderator):
    pokr.refusals_expected = True
    admin = pokr.page.context.new_page()
    admin.goto("/admin/")
    admin.fill("[name=username]", "moderator")
    admin.fill("[name=password]", "a long password")
    admin.click("[type=submit]")
    expect(admin.locator("#queue")).to_be_visible()
    pokr.click("#roll")
    assert (pokr.mark("rolls-left"), pokr.page.locator("[role=alert]").count()) == ("18", 0)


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
    assert (pokr.mark("score"), pokr.mark("rolls-left")) == ("22", "18")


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
    expect(pokr.page.locator("[role=alert]")).to_contain_text("cookie")
    assert (pokr.page.get_attribute("[role=alert] a", "href"), pokr.page.locator("#retry").count()) == (
        "/",
        0,
    )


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
    assert (tab.held, focused()) == ([0, 1, 2], "hold-0")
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
    pokr.page.click("summary")
    pokr.page.locator("#nickname").press_sequentially("1qr")
    pokr.page.uncheck("#keys-on")
    pokr.page.reload()
    pokr.page.keyboard.type("1qr")
    assert pokr.held == []
    pokr.click("#roll")
    assert (Game.objects.get().move, Game.objects.get().score) == (2, 0)


def test_after_the_last_roll_the_focus_goes_to_the_last_figure(tab, monkeypatch):
    monkeypatch.setattr(moves, "new_secret", lambda: secret_ending(with_offer=True))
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


def test_a_tick_made_after_a_lost_answer_never_lands_on_other_dice(pokr):
    pokr.refusals_expected = True
    pokr.page.route("**/roll/", lambda route: (route.fetch(), route.abort()), times=1)
    pokr.page.click("#roll")
    expect(pokr.page.locator("#retry")).to_be_visible()
    pokr.page.click(".cup")
    pokr.click("#retry")
    expect(pokr.page.locator("[role=alert]")).to_contain_text("moved on")
    assert (pokr.held, pokr.mark("rolls-left")) == ([], "18")


def test_one_tap_too_many_neither_enters_the_game_nor_starts_another(open_tab):
    tab = open_tab(phone=True).start()
    roll, url = tab.page.locator("#roll").bounding_box(), tab.page.url
    tab.finish()
    for share in (0.1, 0.5, 0.9):
        tab.page.mouse.click(roll["x"] + share * roll["width"], roll["y"] + roll["height"] - 1)
    expect(tab.page.locator("#enter")).to_be_in_viewport(ratio=1)
    assert (tab.page.url, Game.objects.count(), Entry.objects.count()) == (url, 1, 0)


def test_a_double_tap_cannot_zoom_and_a_pinch_can(pokr):
    expect(pokr.page.locator(".cup").first).to_have_css("touch-action", "manipulation")
    assert pokr.page.get_attribute("[name=viewport]", "content") == "width=device-width, initial-scale=1"


def test_a_key_that_holds_a_die_is_announced(pokr):
    pokr.page.keyboard.press("Digit5")
    expect(pokr.page.locator("#announcer")).to_have_text("Die 5: 5, held")
    expect(pokr.page.locator("#roll")).to_have_attribute("aria-keyshortcuts", "R")
