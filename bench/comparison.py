"""This checkout beside another: a move's CPU, alone and in a class, the largest crowd, and deep pages."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from bench import crowds, processes
from bench.boards import Seeded, seed
from bench.pages import Kind, Probe
from bench.report import Figure, progress, ratios
from bench.setups import Setup
from tests.support.players import Player
from tests.support.servers import ROOT, Site

MOST_CPU = 1
MOST_CPU_IN_A_CLASS = 0.8
LEAST_GROWTH_OF_THE_CROWD = 1.25
MOST_TIME = 1.5
GAMES_A_SECOND = 2
"""Played on each side, for each of a round's seconds."""
PARTS = ("moves", "boards", "rooms")


def measure(setup: Setup, other: Path, only: str | None = None) -> Iterator[Figure]:
    for database in setup.databases:
        progress(f"Comparison: {database}")
        if only != "rooms":
            yield from _on_seeded_sites(setup, database, other, only)
        if only in (None, "rooms"):
            with setup.new_site(database) as here, setup.new_site(database, other) as there:
                yield from _classes(setup, database, [here, there])


def _on_seeded_sites(setup: Setup, database: str, other: Path, only: str | None) -> Iterator[Figure]:
    # Each side is seeded by its own code, so their tables may differ.
    with ThreadPoolExecutor(2) as threads:
        seeding = [threads.submit(seed, setup, database, setup.compared_size, root) for root in (ROOT, other)]
    ours, theirs = (future.result() for future in seeding)
    with ours.site, theirs.site:
        if only != "boards":
            yield from _moves(setup, ours, theirs)
        if only != "moves":
            yield from _pages(setup, ours, theirs)


def _moves(setup: Setup, ours: Seeded, theirs: Seeded) -> Iterator[Figure]:
    sites = [ours.site, theirs.site]
    games = max(1, round(setup.seconds * GAMES_A_SECOND))
    _cpu_ms_of_a_move(sites, games)  # Warms the workers up.
    rounds = [_cpu_ms_of_a_move(sites, games) for _ in range(setup.rounds)]
    here, there = zip(*rounds, strict=True)
    yield Figure("a move: ms of CPU here", ours.database, here)
    yield Figure("a move: ms of CPU there", ours.database, there)
    yield Figure("a move: CPU here ÷ there", ours.database, ratios(here, there), at_most=MOST_CPU)


def _cpu_ms_of_a_move(sites: list[Site], games: int) -> list[float]:
    """For each site. They take turns game by game, so that a slow moment of the machine touches all."""
    players = [[Player(site.port) for _ in range(games)] for site in sites]
    everyone = [player for turn in zip(*players, strict=True) for player in turn]
    for player in everyone:
        player.start()
        player.browser.close()

    before = [processes.cpu_seconds(site) for site in sites]
    moves = dict.fromkeys((site.port for site in sites), 0)
    for player in everyone:
        while not player.position.is_over:
            player.move()
            moves[player.browser.port] += 1
        player.browser.close()
    spent = [processes.cpu_seconds(site) - earlier for site, earlier in zip(sites, before, strict=True)]

    for player in everyone:
        player.check_record()
        player.browser.close()
    return [1000 * seconds / moves[site.port] for site, seconds in zip(sites, spent, strict=True)]


def _pages(setup: Setup, ours: Seeded, theirs: Seeded) -> Iterator[Figure]:
    def seconds(seeded: Seeded, probe: Probe) -> float:
        # The first requests find a worker's caches cold, and must not decide the median.
        return median(probe.times(seeded.site.port, 5 * setup.requests))

    their_probes = {probe.name: probe for probe in theirs.probes}
    for probe in ours.probes:
        if probe.kind != Kind.DEEP:
            continue
        their_probe = their_probes[probe.name]
        rounds = [seconds(ours, probe) / seconds(theirs, their_probe) for _ in range(setup.rounds)]
        yield Figure(f"{probe.name}: time here ÷ there", ours.database, rounds, at_most=MOST_TIME)


def _classes(setup: Setup, database: str, sites: list[Site]) -> Iterator[Figure]:
    """One class is a light load, so both sides play theirs at the same time."""
    with ThreadPoolExecutor(len(sites)) as threads:
        cost = partial(crowds.cpu_ms_of_a_class_move, setup)
        rounds = [list(threads.map(cost, sites)) for _round in range(setup.rounds)]
    here, there = zip(*rounds, strict=True)
    yield Figure("a class's move with its polls: ms of CPU here", database, here)
    yield Figure("a class's move with its polls: ms of CPU there", database, there)
    yield Figure("a class's move: CPU here ÷ there", database, ratios(here, there), MOST_CPU_IN_A_CLASS)
    ours, theirs = crowds.largest_crowds(setup, *sites)
    yield Figure("the most pupils here", database, [ours])
    yield Figure("the most pupils there", database, [theirs])
    most = round(1 / LEAST_GROWTH_OF_THE_CROWD, 3)
    yield Figure("the most pupils there ÷ here", database, [theirs / max(ours, 1)], at_most=most)
