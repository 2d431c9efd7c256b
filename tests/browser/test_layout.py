import pytest
from playwright.sync_api import expect

from games.domain.table import moves
from games.models import Game
from games.rules.opponents import Opponent
from tests.browser.test_narrow_screens import OVERFLOW, resize
from tests.support.rigging import entered_at_once, finished_game, play_out, played_game

pytestmark = pytest.mark.slow
WIDE_NAME = "W" * 24


def start_against(tab, opponent):
    """Opens a game of a player who knows the rules, and so is told nothing."""
    player = played_game().player
    game, _is_new = moves.start(player, WIDE_NAME, opponent=opponent)
    tab.become(player).page.goto(game.get_absolute_url())
    return tab


# On its side, a phone has the room of a laptop at 200% zoom.
@pytest.mark.parametrize(
    ("locale", "width", "height", "opponent"),
    [("cs", 360, 640, None), ("en", 360, 640, Opponent.HIGHS), ("cs", 640, 360, Opponent.NOVICE)],
)
def test_a_whole_game_fits_a_phone_and_nothing_moves(open_tab, first_roll, locale, width, height, opponent):
    first_roll(5, 5, 5, 4, 4, 2)
    tab = open_tab(phone=True, locale=locale, viewport={"width": width, "height": height})
    start_against(tab, opponent) if opponent else tab.start(WIDE_NAME)
    tab.refusals_expected = True

    def places():
        assert tab.page.evaluate("scrollY") == 0
        return [part.bounding_box() for part in tab.page.locator(".scoreboard, .frame, .cup, #roll").all()]

    first = places()
    assert len(first) == 9
    for box in first:
        assert box["y"] + box["height"] <= height
        assert box["x"] + box["width"] <= width
    for cup in tab.page.locator(".cup").all():
        cup.click()
    tab.page.click("#roll")
    expect(tab.page.locator("[role=alert]")).to_be_in_viewport(ratio=1)
    while tab.mark("status") == "playing":
        assert places() == first
        tab.step()
    for part in ("#result", ".stars", "#summary", "#enter", "#again", *(["#parting"] if opponent else [])):
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=1)


def test_the_table_fills_a_phone_and_a_desktop(open_tab):
    page = start_against(open_tab(viewport={"width": 390, "height": 844}), Opponent.COACH).page

    def box(selector):
        return page.locator(selector).first.bounding_box()

    assert box("[data-die]")["width"] >= 80
    assert 844 * 2 / 3 <= box("#roll")["y"] <= 844 - box("#roll")["height"]
    expect(page.locator("#auto-roll")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 1280, "height": 800})
    assert box("[data-die]")["width"] >= 96
    assert box("#pace")["x"] + box("#pace")["width"] <= box(".dice")["x"]
    assert box(".dice")["x"] + box(".dice")["width"] <= box("#slip")["x"]
    for part in ("#pace", "#slip", "#table"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_the_ten_best_are_in_a_desktops_first_screen_and_below_play_on_a_phone(open_tab):
    entered_at_once(finished_game(100 + points, nickname=f"Hráč {points}") for points in range(11))
    page = open_tab(viewport={"width": 1280, "height": 720}).page
    page.goto("/")
    expect(page.locator("tr[data-rank]")).to_have_count(10)
    expect(page.locator("[data-rank='10']")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.locator("[data-rank='1']")).to_be_in_viewport(ratio=1)
    play, first = (page.locator(part).bounding_box() for part in ("#start .primary", "[data-rank='1']"))
    assert play["y"] < first["y"]


def test_roll_stays_put_on_a_page_that_is_scrolled_to_its_end(open_tab, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    tab = open_tab(viewport={"width": 412, "height": 660}).start()
    tab.page.evaluate("scrollTo(0, 9999)")
    places = set()
    while tab.mark("status") == "playing":
        tab.page.evaluate("new Promise(requestAnimationFrame)")
        places.add(tab.page.locator("#roll").bounding_box()["y"])
        with tab.moving():  # A click would first scroll its button into sight.
            tab.page.keyboard.press("q" if tab.has_offer else "r")
    assert len(places) == 1, places
    assert tab.page.evaluate("scrollY") > 0


@pytest.mark.parametrize("locale", ["cs", "en"])
def test_a_late_second_tap_on_play_makes_no_move(open_tab, first_roll, locale):
    first_roll(5, 5, 5, 4, 4, 2)
    tab = open_tab(phone=True, locale=locale)
    tab.page.goto("/")
    play = tab.page.locator(".start button").bounding_box()
    frame, roll = (part.bounding_box() for part in tab.start().page.locator(".frame, #roll").all())
    assert frame["y"] + frame["height"] < play["y"] + play["height"] / 2 < roll["y"]


@pytest.mark.parametrize("locale", ["cs", "en"])
def test_one_line_of_navigation_leads_everywhere_at_320_px_without_javascript(open_tab, locale):
    page = open_tab(locale=locale, java_script_enabled=False, viewport={"width": 320, "height": 640}).page
    page.goto("/")
    assert page.locator("header").bounding_box()["height"] == 48
    page.click("#menu summary")
    for path in ("/scores/", "/rooms/", "/daily/", "/learn/", "/rules/", "/me/"):
        expect(page.locator(f"header nav a[href='{path}']")).to_be_in_viewport(ratio=1)
    menu, content = (page.locator(part).bounding_box() for part in ("#menu-links", "main"))
    assert menu["y"] + menu["height"] <= content["y"]


@pytest.mark.parametrize("locale", ["cs", "en"])
def test_a_race_its_end_and_its_review_fit_320_px_with_text_twice_as_large(open_tab, first_roll, locale):
    first_roll(5, 5, 5, 4, 4, 2)
    shared = finished_game(500, nickname=WIDE_NAME).get_absolute_url()
    page = open_tab(locale=locale, reduced_motion="reduce").start(WIDE_NAME, at=shared).page
    devtools = page.context.new_cdp_session(page)

    def overflow():
        resize(page, devtools, 320, 32)
        return page.evaluate(OVERFLOW)

    assert overflow() is None
    race = play_out(Game.objects.get(status="playing")).get_absolute_url()
    for url in (race, f"{race}review/", shared):
        assert page.goto(url).status == 200, url
        assert overflow() is None, url


@pytest.mark.parametrize("locale", ["cs", "en"])
def test_the_end_is_one_screen_and_the_review_and_ones_page_answer_in_their_first(open_tab, locale):
    game = played_game()
    page = open_tab(phone=True, locale=locale).become(game.player).page
    page.goto(game.get_absolute_url())
    expect(page.locator("#table")).to_be_in_viewport(ratio=1)
    for url in (page.url, f"{page.url}review/", "/me/", "/rules/", "/strategy/"):
        assert page.goto(url).status == 200, url
        expect(page.locator("main .primary:visible")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("locale", ["cs", "en"])
@pytest.mark.parametrize(("width", "font_size"), [(320, 16), (360, 20), (320, 32)])
def test_what_a_new_player_is_told_stays_in_its_frame(open_tab, first_roll, locale, width, font_size):
    first_roll(2, 3, 2, 6, 4, 3)
    page = open_tab(locale=locale, reduced_motion="reduce").start().page
    resize(page, page.context.new_cdp_session(page), width, font_size)
    status, first_line, pointer, dice = (
        page.locator(part).first.bounding_box() for part in (".scoreboard", "#aim p", ".pointer", ".dice")
    )
    assert status["y"] + status["height"] <= first_line["y"]
    assert pointer["y"] + pointer["height"] <= dice["y"]
    assert page.evaluate(OVERFLOW) is None
