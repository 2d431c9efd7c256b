"""Generates load with visitors who each send their next request as soon as the last one is answered."""

import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import copy
from dataclasses import dataclass
from itertools import chain
from math import ceil

from tests.support.browsers import Browser, expect
from tests.support.players import Player

VISITORS = 16

Visitor = Iterator[float]
"""Yields the seconds that each measured request took. It can be paused, and resumed in a later round."""


@dataclass(frozen=True)
class Load:
    times: list[float]
    seconds: float
    own_cpu_seconds: float

    @property
    def rate(self) -> float:
        return len(self.times) / self.seconds

    @property
    def own_cpu_percent(self) -> float:
        return 100 * self.own_cpu_seconds / self.seconds

    def percentile_ms(self, percent: int) -> float:
        return 1000 * sorted(self.times)[ceil(len(self.times) * percent / 100) - 1]


def drive(visitors: list[Visitor], seconds: float) -> Load:
    """Runs all the visitors at once, for that many seconds or until they have nothing left to do."""
    began, cpu = time.perf_counter(), time.process_time()
    with ThreadPoolExecutor(len(visitors)) as threads:
        times = threads.map(lambda visitor: list(_until(began + seconds, visitor)), visitors)
        return Load(list(chain(*times)), time.perf_counter() - began, time.process_time() - cpu)


def _until(deadline: float, visitor: Visitor) -> Iterator[float]:
    for seconds in visitor:
        yield seconds
        if time.perf_counter() > deadline:
            return


def fetching(port: int, path: str = "/") -> Visitor:
    with closing(Browser(port)) as browser:
        while True:
            answer = browser.get(path)
            expect(f"the status of {path}", answer.status, 200)
            yield answer.seconds


def finishing(players: Iterable[Player]) -> Visitor:
    for player in players:
        while not player.position.is_over:
            yield player.move().seconds


class Crowd:
    """Players who start, play, enter and look at the board, over and over. Only their moves are measured."""

    def __init__(self, port: int) -> None:
        self._visitors = [self._playing(Player(port, f"Hráč {number}")) for number in range(VISITORS)]
        self._ended: list[Player] = []

    def play(self, seconds: float) -> Load:
        load = drive(self._visitors, seconds)
        # Records are checked after the clock has stopped, because real players do not fetch them.
        while self._ended:
            self._ended.pop().check_record()
        return load

    def _playing(self, player: Player) -> Visitor:
        with closing(player.browser):
            while True:
                player.start()
                yield from finishing([player])
                player.see_entry(player.enter())
                self._ended.append(copy(player))
