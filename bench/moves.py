"""How many moves the site serves to players who never pause."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from math import ceil, inf

from bench.load import VISITORS, Crowd, Load, drive, finishing
from bench.report import Figure, progress
from bench.setups import Setup
from tests.support.players import Player

GAMES, ALONE = "whole games", "moves alone"
GAMES_A_SECOND = 12
"""About what a server gets through, so that a round of moves alone is as long as the others."""


def measure(setup: Setup) -> Iterator[Figure]:
    with ExitStack() as running:
        runs: dict[tuple[str, str], Callable[[float], Load]] = {}
        for database in setup.databases:
            site = running.enter_context(setup.new_site(database))
            runs[database, GAMES] = Crowd(site.port).play
            runs[database, ALONE] = partial(_moves_alone, site.port)
        for run in runs.values():
            run(setup.seconds / 3)  # Warms the workers up.
        loads: defaultdict[str, defaultdict[str, list[Load]]] = defaultdict(lambda: defaultdict(list))
        for number in range(setup.rounds):
            progress(f"Moves: round {number + 1} of {setup.rounds}")
            for (database, name), run in runs.items():
                loads[database][name].append(run(setup.seconds))
    for database in setup.databases:
        yield from _figures(database, loads[database])


def _moves_alone(port: int, seconds: float) -> Load:
    """The games are started before the clock is, so the server has nothing to do but moves."""
    players = [Player(port) for _ in range(VISITORS * ceil(seconds * GAMES_A_SECOND / VISITORS))]
    for player in players:
        player.start()
        player.browser.close()
    waiting = iter(players)
    load = drive([finishing(waiting) for _ in range(VISITORS)], inf)
    for player in players:
        player.check_record()
        player.browser.close()
    return load


def _figures(database: str, loads: dict[str, list[Load]]) -> Iterator[Figure]:
    for name, rounds in loads.items():
        yield Figure(f"{name}: moves a second", database, [load.rate for load in rounds])
        yield Figure(f"{name}: a move's median, ms", database, [load.percentile_ms(50) for load in rounds])
        slowest = [load.percentile_ms(99) for load in rounds]
        yield Figure(f"{name}: a move's 99th percentile, ms", database, slowest, at_most=100)
    generator = [load.own_cpu_percent for load in loads[GAMES]]
    yield Figure(f"generator: % of a core, {GAMES}", database, generator)
