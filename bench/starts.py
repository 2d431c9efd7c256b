"""Measures the time from running `serve` to its first answer."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing

from bench.report import Figure, progress
from bench.setups import Setup
from tests.support.browsers import Browser, expect
from tests.support.servers import Site

MOST_ROUNDS = 3


def measure(setup: Setup) -> Iterator[Figure]:
    progress("Starts")
    times: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for _ in range(min(setup.rounds, MOST_ROUNDS)):
        for database in setup.databases:
            site = setup.new_site(database)
            for start in ("the very first start", "a later start"):
                times[start, database].append(_seconds_to_home_page(site))
    for (start, database), seconds in times.items():
        yield Figure(f"{start}: seconds to the home page", database, seconds, at_most=3)


def _seconds_to_home_page(site: Site) -> float:
    began = time.perf_counter()
    with site, closing(Browser(site.port)) as browser:
        expect("the home page", browser.get("/").status, 200)
        return time.perf_counter() - began
