"""Measures how long pages and entering a game take as the number of entries grows."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from bench.pages import Kind, Probe
from bench.report import Figure, progress, ratios
from bench.setups import POSTGRESQL, Setup
from tests.support.players import Player
from tests.support.servers import ROOT, Site

MOST_ON_SQLITE = 1_000_000
LONGEST_MS = {Kind.DEEP: 50, Kind.ADMIN: 500}
MOST_GROWTH = 2


@dataclass
class Seeded:
    """A site that was filled with a number of entries, and the times that were measured on it."""

    database: str
    entries: int
    site: Site
    probes: list[Probe]
    players: dict[str, dict[str, str]]
    """The cookies of the players who enter games, by a description of each."""
    times: defaultdict[tuple[str, Kind], list[float]] = field(default_factory=lambda: defaultdict(list))

    def time_page(self, probe: Probe, requests: int) -> None:
        self.times[probe.name, probe.kind].append(1000 * median(probe.times(self.site.port, requests)))

    def time_entering(self) -> None:
        for name, cookies in self.players.items():
            player = Player(self.site.port, cookies=cookies)
            with closing(player.browser):
                player.start()
                player.finish()
                entered = player.enter()
                board = player.see_entry(entered)
                player.check_record()
            self.times[f"entering, as {name}", Kind.DEEP].append(1000 * entered.seconds)
            self.times[f"the board after entering, as {name}", Kind.DEEP].append(1000 * board.seconds)


def measure(setup: Setup) -> Iterator[Figure]:
    wanted = [(database, size) for size in setup.sizes for database in setup.databases]
    feasible = [
        (database, size) for database, size in wanted if size <= MOST_ON_SQLITE or database == POSTGRESQL
    ]
    with ThreadPoolExecutor(2) as threads:  # Two sites are filled at a time, beginning with the largest.
        sites = list(threads.map(lambda pair: seed(setup, *pair), reversed(feasible)))[::-1]
    with ExitStack() as running:
        for seeded in sites:
            running.enter_context(seeded.site)
        _time_rounds(sites, setup.rounds, setup.requests)
    for key in sites[0].times:
        for database in setup.databases:
            yield from _figures(*key, *(seeded for seeded in sites if seeded.database == database))


def seed(setup: Setup, database: str, entries: int, root: Path = ROOT) -> Seeded:
    progress(f"Boards: seeding {entries:,} entries on {database}")
    began, site = time.monotonic(), setup.new_site(database, root)
    site.run("manage.py", "migrate", "--verbosity", "0")
    _shell(site, f"rows.seed({entries})")
    progress(f"Boards: {entries:,} entries on {database} took {time.monotonic() - began:.0f} s")
    return Seeded(database, entries, site, *_probes_and_players(site))


def _probes_and_players(site: Site) -> tuple[list[Probe], dict[str, dict[str, str]]]:
    found = json.loads(_shell(site, "print(probes.as_json())"))
    return [Probe(*probe) for probe in found["probes"]], found["players"]


def _shell(site: Site, code: str) -> str:
    return site.run(
        "manage.py", "shell", "--no-imports", "-c", f"from bench.seed import probes, rows; {code}"
    )


def _time_rounds(sites: list[Seeded], rounds: int, requests: int) -> None:
    for number in range(rounds):
        progress(f"Boards: round {number + 1} of {rounds}")
        for page in range(len(sites[0].probes)):
            for seeded in sites:
                seeded.time_page(seeded.probes[page], requests)
    # This comes last, because a new entry changes the ranks that the pages must show.
    for _ in range(rounds):
        for seeded in sites:
            seeded.time_entering()
    for seeded in sites:  # Every board must show those new entries.
        for probe in _probes_and_players(seeded.site)[0]:
            probe.times(seeded.site.port, 1)


def _figures(name: str, kind: Kind, smallest: Seeded, *larger: Seeded) -> Iterator[Figure]:
    database, base = smallest.database, smallest.times[name, kind]
    yield Figure(f"{name}: ms at {smallest.entries:,}", database, base)
    for seeded in larger:
        times = seeded.times[name, kind]
        yield Figure(f"{name}: ms at {seeded.entries:,}", database, times, at_most=LONGEST_MS.get(kind))
        if kind == Kind.FLAT:
            growth = f"{name}: {seeded.entries:,} ÷ {smallest.entries:,}"
            yield Figure(growth, database, ratios(times, base), at_most=MOST_GROWTH)
