"""Every public page and state of the table, as assistive technology meets it."""

from datetime import timedelta

import pytest
import time_machine
from axe_playwright_python.sync_playwright import Axe
from django.utils import timezone
from playwright.sync_api import expect

from games.domain import new_games
from games.domain.table import moves
from games.models import Game
from games.rules.opponents import Opponent
from scores.domain import moderation
from scores.models import Action
from tests.browser.steps import press, unfold
from tests.support.rigging import entered, play_out, secret_ending, secret_number
from tests.support.rooms import gathered

pytestmark = pytest.mark.slow
WIDE_NAME = "W" * 24
RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}
NARROW = {"width": 320, "height": 640}


def visit(page, *urls):
    for url in urls:
        page.goto(url)
        yield page


def tour(tab, stranger, first_roll, monkeypatch):
    """Yields a page in each state."""
    page = tab.page
    tab.refusals_expected = stranger.refusals_expected = True

    yield from visit(page, "/", "/rules/", "/strategy/", "/me/", "/nowhere/")
    page.goto("/strategy/")
    page.click("#practice-fold summary")
    page.fill("#nickname", WIDE_NAME)
    press(tab, "#start .primary")
    page.click("#hint")
    yield page
    tab.click("#roll")
    yield page

    first_roll(3, 3, 3, 3, 5, 5)
    tab.start(WIDE_NAME)
    page.click("#give-up summary")
    yield page
    page.click("#show-figures")
    yield page
    page.keyboard.press("Escape")
    for cup in page.locator(".cup").all():
        cup.click()
    page.click("#roll")
    expect(page.locator("[role=alert]")).to_be_visible()
    yield page
    page.route("**/accept/", lambda route: route.abort(), times=1)
    page.click("[value=pokr]")
    expect(page.locator("#retry")).to_be_visible()
    yield page
    tab.click("#retry")
    yield page

    monkeypatch.setattr(new_games, "new_secret", lambda: secret_ending(with_offer=True))
    game, _ = moves.start(Game.objects.last().player, WIDE_NAME, restart=True, opponent=Opponent.HIGHS)
    while game.rolls_left:
        moves.play(game, game.move, moves.Hold())
    url = game.get_absolute_url()
    yield from visit(page, url)
    tab.finish()
    page.click("#roll-by-roll summary")
    page.click("#check-dice")
    expect(page.locator("[data-verdict=holds]")).to_be_visible()
    yield page

    for points in range(52):
        entered(500 + points, nickname="美" * 24 if points % 2 else "﷽" * 24)
    page.click("#enter")
    page.wait_for_url("**/scores/*")
    yield page
    page.goto(f"{url}review/")
    page.click("main summary")
    yield page
    yield from visit(
        page, "/", "/scores/?period=week&date=2026-01-01", "/me/", "/me/delete/", "/privacy/", "/fairness/"
    )
    page.goto("/me/link/")
    page.click("main form .primary")
    link = page.get_attribute("#private-link", "href")
    yield page
    stranger.start("Other")
    yield from visit(stranger.page, link, "/link/", url, f"{url}report/", game.player.get_absolute_url())
    stranger.page.goto("/me/name/")
    stranger.page.fill("#new-nickname", WIDE_NAME * 2)
    stranger.page.press("#new-nickname", "Enter")
    expect(stranger.page.locator("[role=alert]")).to_be_visible()
    yield stranger.page

    for action in (Action.HIDE, Action.MASK, Action.BAN):
        moderation.decide(action, [game], None, "test")
    yield from visit(page, url, "/me/")


def tour_with_others(tab, stranger, first_roll, monkeypatch):
    """Likewise for rooms, today's dice, a rival and a shared device."""
    page = tab.page
    tab.refusals_expected = stranger.refusals_expected = True
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(3))
    owner, guest = gathered(WIDE_NAME, "שרה", name="Pátek")
    room = f"/rooms/{owner.code}/"
    yield from visit(stranger.page, "/rooms/", "/join/?code=x", "/daily/", "/train/", room)
    tab.become(owner.player)
    yield from visit(page, room, f"{room}screen/")

    owner.next_round()
    guests_game = guest.finish_quickly()
    owner.play()
    yield from visit(page, owner.url)
    owners_game = play_out(owner.game)
    yield from visit(page, owner.url)
    owner.close()
    yield from visit(page, room, f"{room}screen/", f"{room}rounds/1/", f"{room}report/")
    owner.act("settings", kind="class")
    owner.act("season", rounds=2, after=0)
    pupil = stranger.become(guest.player).page
    yield from visit(pupil, "/class/", f"{room}rounds/1/lesson/", f"{room}results/")
    yield from visit(page, room, f"{room}screen/")
    owner.act("season/end", season=1, confirm=1)
    yield from visit(pupil, room, "/")
    pupil.context.clear_cookies()
    yield from visit(page, f"/compare/?game={owners_game.slug}&against={guests_game.slug}")

    owner.play_daily()
    play_out(owner.game)
    yield from visit(page, owner.url, "/daily/", "/me/name/", "/me/switch/", "/me/sign-out/", "/")
    if page.is_visible("#menu"):
        page.click("#menu summary")
        yield page

    shared = entered(60, nickname=WIDE_NAME).game
    yield from visit(stranger.page, shared.get_absolute_url(), f"{shared.player.get_absolute_url()}report/")
    stranger.start("Other", at=shared.get_absolute_url())
    yield stranger.page
    race = stranger.page.url
    yield from visit(stranger.page, shared.get_absolute_url())
    play_out(Game.objects.get(rival=shared))
    yield from visit(stranger.page, race)


def tour_of_the_byways(tab, stranger, first_roll, monkeypatch):
    """Likewise for questions, refusals, a large room and the past. The trainer's tour is with its tests."""
    page = tab.page
    tab.refusals_expected = stranger.refusals_expected = True
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(3))
    owner, *guests = gathered(WIDE_NAME, *(f"Hráč {number}" for number in range(8)))
    room = f"/rooms/{owner.code}/"
    owner.next_round()
    games = [guest.finish_quickly() for guest in guests[:-1]]
    owner.play()
    while owner.game.rolls_left > 10:
        moves.play(owner.game, owner.game.move, moves.Hold())
    tab.become(owner.player)
    yield from visit(page, owner.url, f"{room}screen/", f"{room}rounds/1/", room)
    unfold(tab, "invite", "running", "settings", "membership")
    yield page
    press(tab, "#close-round")
    yield page
    owner.act("lock", locked=1)
    yield from visit(stranger.page, room, "/join/", "/rooms/BBBBBBBB/", owner.url)
    owner.close()
    yield from visit(page, owner.url, f"{owner.url}review/", f"{games[0].get_absolute_url()}replay/")
    yield from visit(page, f"/compare/?game={games[0].slug}&against=coach")

    owner.play_daily()
    yield from visit(page, owner.url, "/daily/")
    play_out(owner.game)
    day = owner.game.deal.day
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        yield from visit(page, f"/daily/?date={day}", owner.url)

    entered(60, nickname=WIDE_NAME)
    yield from visit(page, "/scores/?view=players", "/scores/?period=never", "/games/", "/train/?drill=x")
    tab.start(WIDE_NAME)
    first_players_game = page.url
    page.goto("/me/switch/")
    page.fill("main [name=nickname]", "Kuba")
    press(tab, "main form:has([name=nickname]) button")
    yield from visit(page, first_players_game, "/", "/me/switch/", "/me/")
    page.goto("/rooms/")
    # A form that names someone else gets the question of who is playing.
    page.evaluate("document.querySelector('main [name=who]').value = ''")
    page.evaluate("document.querySelector('main [name=nickname]').value = 'Eva'")
    press(tab, "form[action='/rooms/'] .primary")
    yield page


@pytest.mark.parametrize("pages", [tour, tour_with_others, tour_of_the_byways])
@pytest.mark.parametrize(
    ("scheme", "viewport"), [("light", NARROW), ("dark", {"width": 1280, "height": 800})]
)
def test_axe_finds_nothing_and_nothing_scrolls_sideways(
    open_tab, first_roll, monkeypatch, pages, scheme, viewport
):
    tabs = [open_tab(color_scheme=scheme, viewport=viewport, reduced_motion="reduce") for _ in range(2)]
    faults = []
    for page in pages(*tabs, first_roll, monkeypatch):
        page.wait_for_load_state()
        for violation in Axe().run(page, options=RULES).response["violations"]:
            summaries = [node["failureSummary"] for node in violation["nodes"]]
            faults.append((page.url, violation["id"], summaries[:1]))
        if page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth"):
            faults.append((page.url, "scrolls sideways"))
    assert faults == []


def test_forced_colours_still_show_the_pips_and_what_is_held(open_tab):
    page = open_tab(forced_colors="active").start().page
    page.click(".cup")
    style = "(node, name) => getComputedStyle(node)[name]"
    held, free = page.locator(".cup").all()[:2]
    assert held.evaluate(style, "outlineStyle") == "solid"
    assert free.evaluate(style, "outlineStyle") == "none"
    die = page.locator("[data-die]").first
    assert die.evaluate(style, "fill") != die.evaluate(style, "color")
