"""Measures how much memory a worker uses under a long load, and whether that grows."""

from collections.abc import Iterator

from bench import processes
from bench.load import Crowd, drive, fetching
from bench.report import Figure, progress
from bench.setups import Setup

PAGES = ["/", "/scores/", "/scores/?period=today&view=players", "/rules/", "/strategy/", "/fairness/"]
FLAT_MB = 2


def measure(setup: Setup) -> Iterator[Figure]:
    if not processes.are_visible():
        progress("Memory: not measured, since this system has no /proc.")
        return
    for database in setup.databases:
        progress(f"Memory: {database}")
        with setup.new_site(database) as site:
            crowd, samples, moves = Crowd(site.port), [], 0
            for _ in range(2 * setup.rounds):
                moves += len(crowd.play(setup.seconds).times)
                drive([fetching(site.port, path) for path in PAGES], setup.seconds / 10)
                samples.append(processes.workers_mb(site))
        halfway, end = samples[setup.rounds - 1], samples[-1]
        growth = [end[worker] - halfway[worker] for worker in end]
        yield Figure("memory: moves played", database, [moves])
        yield Figure("memory: MB of the largest worker", database, [max(end.values())], at_most=100)
        yield Figure("memory: most MB gained in the second half", database, [max(growth)], at_most=FLAT_MB)
