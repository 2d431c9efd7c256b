"""Big jobs at one size and at ten times it: how long each takes, and how long another player waits."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from typing import NamedTuple

from bench import boards
from bench.report import Figure, progress
from bench.setups import Setup
from tests.support.players import Player
from tests.support.servers import Site

SMALLEST_SITE = 1000
ENTRIES_PER_GAME_OF_THE_JOB = 4
SECONDS_BETWEEN_MOVES = 0.1
LONGEST_WAIT_MS = 1000
MOST_GROWTH = 15  # For ten times the rows.
MOST_MEMORY_MB = 100


class Span(NamedTuple):
    began: float
    ended: float
    cpu_seconds: float = 0

    @property
    def seconds(self) -> float:
        return self.ended - self.began

    def overlaps(self, other: "Span") -> bool:
        return self.began <= other.ended and other.began <= self.ended


class Run(NamedTuple):
    games: int
    jobs: dict[str, Span]
    requests: list[Span]
    """Another player's moves and entries meanwhile."""
    grown_mb: float


def measure(setup: Setup) -> Iterator[Figure]:
    games = setup.compared_size // 20
    for database in setup.databases:
        small = _run(setup, database, games // 10)
        large = _run(setup, database, games)
        for name, job in large.jobs.items():
            yield Figure(f"{name}: s at {small.games:,}", database, [small.jobs[name].seconds])
            yield Figure(f"{name}: s at {large.games:,}", database, [job.seconds])
            yield Figure(f"{name}: CPU s at {large.games:,}", database, [job.cpu_seconds])
            growth = job.cpu_seconds / small.jobs[name].cpu_seconds
            yield Figure(f"{name}: CPU, {large.games:,} ÷ {small.games:,}", database, [growth], MOST_GROWTH)
            slowest = max((each.seconds for each in large.requests if each.overlaps(job)), default=0)
            yield Figure(f"{name}: another’s slowest move, ms", database, [1000 * slowest], LONGEST_WAIT_MS)
        yield Figure("all jobs: growth of the process, MB", database, [large.grown_mb], MOST_MEMORY_MB)


def _run(setup: Setup, database: str, games: int) -> Run:
    entries = max(games * ENTRIES_PER_GAME_OF_THE_JOB, SMALLEST_SITE)
    site = boards.seed(setup, database, entries).site
    progress(f"Jobs: a player of {games:,} games among {entries:,} on {database}")
    player_id = int(_shell(site, f"print(jobs.make_player({games}))"))
    done = Event()
    with site, ThreadPoolExecutor(1) as thread:
        playing = thread.submit(_play_until, site, done)
        try:
            timed = json.loads(_shell(site, f"print(jobs.run_all({player_id}))"))
        finally:
            done.set()
        jobs = {name: Span(*span) for name, span in timed["jobs"].items()}
        return Run(games, jobs, playing.result(), timed["grown_mb"])


def _play_until(site: Site, done: Event) -> list[Span]:
    """Plays and enters one game after another. Any wrong answer, such as a 500 or a 503, fails the run."""
    requests = []
    player = Player(site.port)
    with closing(player.browser):
        player.start()
        while not done.wait(SECONDS_BETWEEN_MOVES):
            began = time.time()
            if player.position.is_over:
                player.enter()
                requests.append(Span(began, time.time()))
                began = time.time()
                player.start()
            else:
                player.move()
            requests.append(Span(began, time.time()))
    return requests


def _shell(site: Site, code: str) -> str:
    return site.run("manage.py", "shell", "--no-imports", "-c", f"from bench.seed import jobs; {code}")
