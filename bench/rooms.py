"""Classes that play in rooms, their bursts, and what an old room and a busy day cost."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from statistics import median

from bench import crowds, processes
from bench.classes import Pupil, seed, seeded_classes
from bench.crowds import PUPILS, WORST_MS
from bench.pages import Kind, Probe
from bench.report import Figure, progress, ratios
from bench.setups import Setup
from tests.support.browsers import Browser, expect
from tests.support.players import Player
from tests.support.servers import Site

QUIET_POLLS = 400
FULL_CLASS = 99
"""With the teacher, that is all that a room takes."""


def measure(setup: Setup) -> Iterator[Figure]:
    for database in setup.databases:
        progress(f"Rooms: {database}")
        with setup.new_site(database) as site:
            yield from _one_class(setup, site, database)
            yield from _bursts(setup, site, database)
            yield from _a_school(setup, site, database)
            yield from _growth(setup, site, database)


def _one_class(setup: Setup, site: Site, database: str) -> Iterator[Figure]:
    if processes.are_visible():
        [(_screen, pupils)] = seeded_classes(site, 1, "in_mid_round=False")
        yield Figure("a quiet poll's CPU ÷ a move's in a class", database, [_poll_cost(site, pupils)], 0.5)
    load, delay = crowds.play(setup, site, 1)
    yield Figure("one class: a move's 99th percentile, ms", database, [load.percentile_ms(99)], 100)
    yield Figure("one class: from a move to the screen at worst, s", database, [delay], 3)


def _poll_cost(site: Site, pupils: list[Pupil]) -> float:
    for pupil in pupils:
        pupil.press_play()
    moves = [pupil for pupil in pupils for _move in range(4)]
    began = processes.cpu_seconds(site)
    for pupil in moves:
        with closing(pupil.page.browser):
            pupil.move()
    with closing(pupils[0].page.browser):
        between = processes.cpu_seconds(site)
        for _poll in range(QUIET_POLLS):
            expect("a quiet poll's news", pupils[0].page.poll(), None)
    return (processes.cpu_seconds(site) - between) / QUIET_POLLS / ((between - began) / len(moves))


def _bursts(setup: Setup, site: Site, database: str) -> Iterator[Figure]:
    size = min(FULL_CLASS, setup.paced_players)
    [(_screen, pupils)] = seeded_classes(site, 1, f"in_mid_round=False, size={size}")

    def opening(path: str) -> list[Callable[[], float]]:
        return [partial(_open, pupil.page.browser, f"/rooms/{pupil.code}/{path}") for pupil in pupils]

    def figures(name: str, requests: list[Callable[[], float]]) -> Iterator[Figure]:
        slowest, others_move = _at_once(site, requests)
        yield Figure(f"{size} phones {name} at once: the slowest, ms", database, [1000 * slowest])
        yield Figure(
            f"{size} phones {name} at once: another's slowest move, ms", database, [1000 * others_move], 500
        )

    yield from figures("start", [pupil.press_play for pupil in pupils])
    for pupil in pupils:
        with closing(pupil.page.browser):
            while not pupil.position.is_over:
                pupil.move()
    _slowest, others_move = _at_once(site, opening("rounds/1/lesson/")[:1])
    yield Figure(
        f"the lesson of {size}: another's slowest move, ms", database, [1000 * others_move], WORST_MS
    )
    yield from figures("open the results", opening("rounds/1/"))


def _open(browser: Browser, path: str) -> float:
    with closing(browser):
        answer = browser.get(path)
    expect(f"the status of {path}", answer.status, 200)
    return answer.seconds


def _at_once(site: Site, requests: list[Callable[[], float]]) -> tuple[float, float]:
    """The seconds of the slowest request, and of the slowest move that someone else makes meanwhile."""
    other = Player(site.port)
    other.start()
    moves: list[float] = []
    with closing(other.browser), ThreadPoolExecutor(len(requests)) as threads:
        answers = [threads.submit(request) for request in requests]
        while not moves or not all(answer.done() for answer in answers):
            if other.position.is_over:
                other.start()
            moves.append(other.move().seconds)
    return max(answer.result() for answer in answers), max(moves)


def _a_school(setup: Setup, site: Site, database: str) -> Iterator[Figure]:
    if setup.paced_players < 2 * PUPILS:
        return
    [largest] = crowds.largest_crowds(setup, site)
    yield Figure(f"the most pupils with a 99th percentile under {WORST_MS} ms", database, [largest])
    # Every answer is checked, so a lost move or an error ends the run.
    load, _delay = crowds.play(setup, site, max(2, 2 * largest // PUPILS))
    yield Figure("twice that crowd: a move's 99th percentile, ms", database, [load.percentile_ms(99)])
    yield Figure("twice that crowd: back to normal after, s", database, [_recovery(site)], 5)


def _recovery(site: Site) -> float:
    """From the last pupil's last move until a newcomer's move is answered in time."""
    began = time.perf_counter()
    newcomer = Player(site.port)
    with closing(newcomer.browser):
        newcomer.start()
        while 1000 * newcomer.move().seconds > WORST_MS:
            newcomer.start()
    return time.perf_counter() - began


def _growth(setup: Setup, site: Site, database: str) -> Iterator[Figure]:
    size = min(FULL_CLASS, setup.paced_players)
    young, old = (_page(site, f"old_room({rounds}, {size})") for rounds in (20, 200))
    for name, timed in (
        ("a room's page", partial(_time, setup, site)),
        ("leaving a room", partial(_leave, site)),
    ):
        times = [timed(old) / timed(young) for _round in range(setup.rounds)]
        yield Figure(f"{name} of {size} after 200 rounds ÷ after 20", database, times, 1.5)

    # There is only one today on a site, so the day grows between the two timings.
    sizes = (1000, max(2000, setup.compared_size))
    days = []
    for games in sizes:
        page = _page(site, f"busy_day({games})")
        days.append([_time(setup, site, page) for _round in range(setup.rounds)])
    name = f"today's dice with {sizes[1]:,} games"
    yield Figure(f"{name}, ms", database, [1000 * seconds for seconds in days[1]])
    yield Figure(f"{name} ÷ with {sizes[0]:,}", database, ratios(days[1], days[0]), 1.5)


def _page(site: Site, call: str) -> Probe:
    return Probe(call, Kind.FLAT, **seed(site, call))


def _time(setup: Setup, site: Site, page: Probe) -> float:
    return median(page.times(site.port, 3 * setup.requests))


def _leave(site: Site, page: Probe) -> float:
    """The member comes back each time."""
    times = []
    with closing(Browser(site.port, page.cookies)) as browser:
        browser.get(page.path)
        tag = browser.get("/me/").headers["location"].split("/")[2]
        for _try in range(5):
            left = browser.post(f"{page.path}remove/", {"player": tag})
            expect("leaving", left.status, 302)
            expect("coming back", browser.post(f"{page.path}join/", {"nickname": "Žák 0"}).status, 302)
            times.append(left.seconds)
    return median(times)
