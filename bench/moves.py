"""How many moves the site serves, beside an empty view."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from math import ceil, inf

from bench.load import VISITORS, Crowd, Load, drive, fetching, finishing
from bench.report import Figure, progress, ratios
from bench.setups import Setup
from tests.support.players import Player
from tests.support.servers import Site

EMPTY, TRIVIAL, GAMES, ALONE = "the empty view", "a trivial server", "whole games", "moves alone"
GAMES_A_SECOND = 12
"""About what a server gets through, so that a round of moves alone is as long as the others."""


def measure(setup: Setup) -> Iterator[Figure]:
    with ExitStack() as running:
        empty = running.enter_context(
            Site(setup.new_folder(), {}, setup.workers, command=["-m", "bench.empty"])
        )
        trivial = running.enter_context(Site(setup.new_folder(), command=["-m", "bench.trivial"]))
        runs: dict[tuple[str, str], Callable[[float], Load]] = {}
        for database in setup.databases:
            site = running.enter_context(setup.new_site(database))
            runs[database, GAMES] = Crowd(site.port).play
            runs[database, EMPTY] = partial(_fetch, empty.port)
            runs[database, ALONE] = partial(_moves_alone, site.port)
            runs[database, TRIVIAL] = partial(_fetch, trivial.port)
        for run in runs.values():
            run(setup.seconds / 3)  # Warms the workers up.
        loads: defaultdict[str, defaultdict[str, list[Load]]] = defaultdict(lambda: defaultdict(list))
        for number in range(setup.rounds):
            progress(f"Moves: round {number + 1} of {setup.rounds}")
            for (database, name), run in runs.items():
                loads[database][name].append(run(setup.seconds))
    for database in setup.databases:
        yield from _figures(database, loads[database])


def _fetch(port: int, seconds: float) -> Load:
    return drive([fetching(port) for _ in range(VISITORS)], seconds / 3)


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
    rates = {name: [load.rate for load in rounds] for name, rounds in loads.items()}
    yield Figure(f"{EMPTY}: requests a second", database, rates[EMPTY])
    for name in (GAMES, ALONE):
        yield Figure(f"{name}: moves a second", database, rates[name])
        yield Figure(f"{name}: ÷ {EMPTY}", database, ratios(rates[name], rates[EMPTY]), at_least=0.15)
        median, slowest = ([load.percentile_ms(percent) for load in loads[name]] for percent in (50, 99))
        yield Figure(f"{name}: a move's median, ms", database, median)
        yield Figure(f"{name}: a move's 99th percentile, ms", database, slowest, at_most=100)
    yield Figure(f"generator: requests a second to {TRIVIAL}", database, rates[TRIVIAL])
    for name in (EMPTY, GAMES):
        yield Figure(
            f"generator: % of a core, {name}", database, [load.own_cpu_percent for load in loads[name]]
        )
