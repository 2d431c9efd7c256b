"""Classes that play in rooms, and what an old room and a busy day cost."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from statistics import median
from typing import Any

from bench import processes
from bench.classes import POLL_SECONDS, LivePage, Pupil, Screen
from bench.load import Load, drive
from bench.pages import Kind, Probe
from bench.report import Figure, progress, ratios
from bench.setups import Setup
from tests.support.browsers import expect
from tests.support.servers import Site

WORST_MS = 300
"""The 99th percentile under which a crowd counts as served."""
CLASS_STEP = 2
MOST_CLASSES = 30
QUIET_POLLS = 400


def measure(setup: Setup) -> Iterator[Figure]:
    for database in setup.databases:
        progress(f"Rooms: {database}")
        with setup.new_site(database) as site:
            yield from _one_class(setup, site, database)
            yield from _many_classes(setup, site, database)
            yield from _growth(setup, site, database)


def _one_class(setup: Setup, site: Site, database: str) -> Iterator[Figure]:
    screen, pupils = _classes(site, 1, in_mid_round=False)[0]

    def press_in_turn(number: int) -> float:
        time.sleep(number / len(pupils))
        return pupils[number].press_play()

    with ThreadPoolExecutor(len(pupils)) as threads:
        slowest = max(threads.map(press_in_turn, range(len(pupils))))
    yield Figure(
        "30 press Play within a second: the slowest first roll, ms", database, [1000 * slowest], 1000
    )
    if processes.are_visible():
        yield Figure(
            "a quiet poll's CPU ÷ a move's in a room", database, [_poll_cost(site, screen, pupils)], 0.5
        )
    load, delay = _play(setup, site, 1)
    yield Figure("one class: a move's 99th percentile, ms", database, [load.percentile_ms(99)], 100)
    yield Figure("one class: from a move to the screen at worst, s", database, [delay], 3)


def _poll_cost(site: Site, screen: Screen, pupils: list[Pupil]) -> float:
    moves = [pupil for pupil in pupils for _move in range(4)]
    began = processes.cpu_seconds(site)
    for pupil in moves:
        with closing(pupil.page.browser):
            pupil.move()
    with closing(screen.page.browser):
        screen.page.poll()
        between = processes.cpu_seconds(site)
        for _poll in range(QUIET_POLLS):
            expect("a quiet poll's news", screen.page.poll(), None)
    return (processes.cpu_seconds(site) - between) / QUIET_POLLS / ((between - began) / len(moves))


def _many_classes(setup: Setup, site: Site, database: str) -> Iterator[Figure]:
    count = setup.paced_players // 30
    if count < 2:
        return
    load, delay = _play(setup, site, count)
    yield Figure(f"{count} classes: a move's median, ms", database, [load.percentile_ms(50)], 50)
    yield Figure(
        f"{count} classes: a move's 99th percentile, ms", database, [load.percentile_ms(99)], WORST_MS
    )
    yield Figure(f"{count} classes: from a move to the screen at worst, s", database, [delay], 3)
    largest = _largest_crowd(setup, site, count, is_served=load.percentile_ms(99) < WORST_MS)
    yield Figure(f"the most pupils with a 99th percentile under {WORST_MS} ms", database, [30 * largest])


def _largest_crowd(setup: Setup, site: Site, count: int, *, is_served: bool) -> int:
    """Adds classes until they are no longer served, or takes some away until they are."""
    step = CLASS_STEP if is_served else -CLASS_STEP
    while 0 < count + step <= MOST_CLASSES:
        load, _delay = _play(setup, site, count + step)
        if (load.percentile_ms(99) < WORST_MS) != is_served:
            return count if is_served else count + step
        count += step
    return count if is_served else 0


def _play(setup: Setup, site: Site, count: int) -> tuple[Load, float]:
    """The moves of so many classes in mid-round, and the longest wait until a roll showed on its screen."""
    progress(f"Rooms: {count} × 30 pupils")
    classes = _classes(site, count, in_mid_round=True)
    pupils = [pupil for _screen, own in classes for pupil in own]
    for pupil in pupils:
        pupil.press_play()
    seconds = max(7 * setup.seconds, POLL_SECONDS + 0.5)
    visitors = [pupil.playing(Random(n), setup.seconds, seconds) for n, pupil in enumerate(pupils)]
    load = drive(visitors + [screen.watching(seconds) for screen, _own in classes], seconds)
    return load, max(delay for screen, _own in classes for delay in screen.delays)


def _classes(site: Site, count: int, *, in_mid_round: bool) -> list[tuple[Screen, list[Pupil]]]:
    classes = []
    for seeded in _seed(site, f"classes({count}, in_mid_round={in_mid_round})"):
        screen = Screen(LivePage(site.port, seeded["teacher"]))
        with closing(screen.page.browser) as browser:
            screen.page.show(browser.get(f"/rooms/{seeded['code']}/screen/"))
        pupils = [Pupil(site.port, cookies, seeded["code"], screen) for cookies in seeded["pupils"]]
        classes.append((screen, pupils))
    return classes


def _growth(setup: Setup, site: Site, database: str) -> Iterator[Figure]:
    young, old = (_page(site, f"old_room({rounds})") for rounds in (20, 200))
    times = [(_time(setup, site, young), _time(setup, site, old)) for _round in range(setup.rounds)]
    yield Figure(
        "a room's page after 200 rounds ÷ after 20", database, [old / young for young, old in times], 2
    )

    # There is only one today on a site, so the day grows between the two timings.
    sizes = (1000, max(2000, setup.compared_size))
    days = []
    for size in sizes:
        page = _page(site, f"busy_day({size})")
        days.append([_time(setup, site, page) for _round in range(setup.rounds)])
    name = f"today's dice with {sizes[1]:,} games"
    yield Figure(f"{name}, ms", database, [1000 * seconds for seconds in days[1]])
    yield Figure(f"{name} ÷ with {sizes[0]:,}", database, ratios(days[1], days[0]), 1.5)


def _page(site: Site, call: str) -> Probe:
    return Probe(call, Kind.FLAT, **_seed(site, call))


def _time(setup: Setup, site: Site, page: Probe) -> float:
    return median(page.times(site.port, 3 * setup.requests))


def _seed(site: Site, call: str) -> Any:
    code = f"from bench.seed import together; together.{call}"
    return json.loads(site.run("manage.py", "shell", "--no-imports", "-c", code))
