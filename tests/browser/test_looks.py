"""Every public page and state of the table, as it looks and as assistive technology meets it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.domain import moves
from games.models import Game
from scores.domain import moderation
from scores.models import Action
from tests.support.rigging import entered, secret_ending

WIDE_NAME = "W" * 24
RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}
NARROW = {"width": 320, "height": 640}


def tour(tab, stranger, first_roll, monkeypatch):
    """Yields a page in each state."""
    page = tab.page
    tab.refusals_expected = stranger.refusals_expected = True

    def visit(page, *urls):
        for url in urls:
            page.goto(url)
            yield page

    yield from visit(page, "/", "/rules/", "/strategy/", "/me/", "/nowhere/")
    yield tab.start(WIDE_NAME, at="/strategy/").page.click("#hint") or page
    yield tab.click("#roll") or page
    first_roll(3, 3, 3, 3, 5, 5)
    yield tab.start(WIDE_NAME).page.click("#afterwards summary") or page
    yield page.click("#show-figures") or page
    page.keyboard.press("Escape")
    yield page.click("#seal") or page
    page.keyboard.press("Escape")
    for cup in page.locator(".cup").all():
        cup.click()
    page.click("#roll")
    yield expect(page.locator("[role=alert]")).to_be_visible() or page
    page.route("**/accept/", lambda route: route.abort(), times=1)
    page.click("[value=pokr]")
    yield expect(page.locator("#retry")).to_be_visible() or page
    yield tab.click("#retry") or page
    monkeypatch.setattr(moves, "new_secret", lambda: secret_ending(with_offer=True))
    game, _ = moves.start(Game.objects.last().player, WIDE_NAME, restart=True)
    while game.rolls_left:
        moves.play(game, game.move, moves.Hold())
    yield from visit(page, url := game.get_absolute_url())
    tab.finish()
    page.click("#check-dice")
    yield expect(page.locator("[data-verdict=holds]")).to_be_visible() or page
    for points in range(52):
        entered(500 + points, nickname="美" * 24 if points % 2 else "﷽" * 24)
    page.click("#enter")
    yield page.wait_for_url("**/scores/*") or page
    page.goto(f"{url}review/")
    yield page.click("summary") or page
    yield from visit(
        page, "/", "/scores/?period=week&date=2026-01-01", "/me/", "/me/delete/", "/privacy/", "/fairness/"
    )
    page.goto("/me/link/")
    page.click("text=Make my link")
    link = page.get_attribute("#private-link", "href")
    yield page
    stranger.start("Other")
    yield from visit(stranger.page, link, url, f"{url}report/", game.player.get_absolute_url())
    stranger.page.goto("/")
    stranger.page.fill("#nickname", WIDE_NAME * 2)
    stranger.page.press("#nickname", "Enter")
    yield expect(stranger.page.locator("[role=alert]")).to_be_visible() or stranger.page
    for deed in (Action.HIDE, Action.MASK, Action.BAN):
        moderation.decide(deed, [game], None, "test")
    yield from visit(page, url, "/me/")


@pytest.mark.parametrize(
    ("scheme", "viewport"), [("light", NARROW), ("dark", {"width": 1280, "height": 800})]
)
def test_axe_finds_nothing_and_nothing_scrolls_sideways(open_tab, first_roll, monkeypatch, scheme, viewport):
    tabs = [open_tab(color_scheme=scheme, viewport=viewport, reduced_motion="reduce") for _ in range(2)]
    faults = []
    for page in tour(*tabs, first_roll, monkeypatch):
        page.wait_for_load_state()
        for violation in Axe().run(page, options=RULES).response["violations"]:
            faults.append(
                (page.url, violation["id"], [node["failureSummary"] for node in violation["nodes"]][:1])
            )
        if page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth"):
            faults.append((page.url, "scrolls sideways"))
    assert faults == []


# On its side, a phone has the room of a laptop at 200% zoom.
@pytest.mark.parametrize(
    ("locale", "width", "height"), [("cs", 360, 640), ("en", 360, 640), ("cs", 640, 360)]
)
def test_the_table_fits_a_phone_and_the_dice_and_roll_never_move(open_tab, first_roll, locale, width, height):
    first_roll(5, 5, 5, 4, 4, 2)
    tab = open_tab(phone=True, locale=locale, viewport={"width": width, "height": height}).start(WIDE_NAME)
    tab.refusals_expected = True

    def places():
        assert tab.page.evaluate("scrollY") == 0
        return [part.bounding_box() for part in tab.page.locator(".status, .frame, .cup, #roll").all()]

    first = places()
    assert all(box["y"] + box["height"] <= height and box["x"] + box["width"] <= width for box in first)
    for cup in tab.page.locator(".cup").all():
        cup.click()
    tab.page.click("#roll")
    expect(tab.page.locator("[role=alert]")).to_be_in_viewport(ratio=1)
    while tab.mark("status") == "playing":
        assert places() == first
        tab.step()
    assert places() == first[:-1]


def test_forced_colours_still_show_the_pips_and_what_is_held(open_tab):
    page = open_tab(forced_colors="active").start().page
    page.click(".cup")
    style = "(node, name) => getComputedStyle(node)[name]"
    assert [cup.evaluate(style, "outlineStyle") for cup in page.locator(".cup").all()[:2]] == [
        "solid",
        "none",
    ]
    die = page.locator("[data-die]").first
    assert die.evaluate(style, "fill") != die.evaluate(style, "color")


def test_roll_stays_put_on_a_page_that_is_scrolled_to_its_end(open_tab, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    tab = open_tab(viewport={"width": 412, "height": 800}).start()
    tab.page.evaluate("scrollTo(0, 9999)")
    places = set()
    while tab.mark("status") == "playing":
        tab.page.evaluate("new Promise(requestAnimationFrame)")
        places.add(tab.page.locator("#roll").bounding_box()["y"])
        tab.step()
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
