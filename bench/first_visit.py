"""How long a first visitor on a slow mobile network waits for their dice, in a real browser."""

import shutil
import time
from collections.abc import Iterator

from playwright.sync_api import Browser, sync_playwright

from bench.report import Figure, progress
from bench.setups import Setup
from tests.support.browsers import expect

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
BYTES_A_SECOND = 1_600_000 // 8
SLOW_NETWORK = {
    "offline": False,
    "latency": 300,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
NICKNAME = "Žofie"
MS_A_LETTER = 200
FIRST_PAINT = """() => {
  const paint = performance.getEntriesByName("first-contentful-paint")[0];
  return document.querySelector("[data-die]") && paint && performance.timeOrigin + paint.startTime;
}"""
"""Gives the moment at which the browser first painted the table, in milliseconds since the epoch."""


def measure(setup: Setup) -> Iterator[Figure]:
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        progress("Chromium is not installed, so the first visit is left out.")
        return
    progress("A first visit")
    seconds: dict[str, list[float]] = {}
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        for database in setup.databases:
            with setup.new_site(database) as site:
                seconds[database] = [_seconds_to_dice(browser, site.url) for _ in range(setup.rounds)]
    for database, rounds in seconds.items():
        yield Figure(
            "a first visit on a slow network: seconds from Play to the dice", database, rounds, at_most=1
        )


def _seconds_to_dice(browser: Browser, url: str) -> float:
    """Visits with an empty cache, types a short name as soon as the field shows, and presses Play."""
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        page.goto(url, wait_until="domcontentloaded")
        page.locator("#nickname").press_sequentially(NICKNAME, delay=MS_A_LETTER)
        pressed_at = time.time()
        with page.expect_navigation(wait_until="commit"):
            page.keyboard.press("Enter")
        painted_at: float = page.wait_for_function(FIRST_PAINT).json_value() / 1000
        page.wait_for_load_state()
        expect("the number of dice", page.locator("[data-die]").count(), 6)
        return painted_at - pressed_at
