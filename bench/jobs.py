"""Measures big jobs at two sizes: how long each takes, and how long another player has to wait meanwhile."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from typing import NamedTuple

from bench.report import Figure, progress
from bench.setups import Setup
from tests.support.players import Player
from tests.support.servers import Site

SMALLEST_SITE = 1000
ENTRIES_PER_GAME_OF_THE_JOB = 4
SELECTED_PER_GAME_OF_THE_JOB = 40
SECONDS_BETWEEN_MOVES = 0.1
LONGEST_WAIT_MS = 1000
MOST_GROWTH = 15  # A job with ten times the rows may take this many times the CPU.
MOST_MEMORY_MB = 100


class Span(NamedTuple):
    began: float
    ended: float

    @property
    def seconds(self) -> float:
        return self.ended - self.began

    def overlaps(self, other: "Span") -> bool:
        return self.began <= other.ended and other.began <= self.ended


class Job(NamedTuple):
    rows: int
    seconds: float
    cpu_seconds: float
    grown_mb: float
    """How much the process's memory has grown since before its first job."""
    slowest_move: float
    """The longest that another player waited during the job for a move, a start or an entry."""


def measure(setup: Setup) -> Iterator[Figure]:
    games = setup.compared_size // 20
    for database in setup.databases:
        small_jobs = _run(setup, database, games // 10)
        large_jobs = _run(setup, database, games)
        for name, large in large_jobs.items():
            small = small_jobs[name]
            for job in (small, large):
                yield Figure(f"{name}: s at {job.rows:,}", database, [job.seconds])
            growth = large.cpu_seconds / small.cpu_seconds
            yield Figure(f"{name}: CPU, {large.rows:,} ÷ {small.rows:,}", database, [growth], MOST_GROWTH)
            slowest_ms = 1000 * large.slowest_move
            yield Figure(f"{name}: another’s slowest move, ms", database, [slowest_ms], LONGEST_WAIT_MS)
        grown_mb = max(job.grown_mb for job in large_jobs.values())
        yield Figure("all jobs: growth of the process, MB", database, [grown_mb], MOST_MEMORY_MB)


def _run(setup: Setup, database: str, games: int) -> dict[str, Job]:
    entries = max(games * ENTRIES_PER_GAME_OF_THE_JOB, SMALLEST_SITE + games)
    progress(f"Jobs: a player of {games:,} games among {entries:,} on {database}")
    site = setup.new_site(database)
    player_id = int(_shell(site, f"jobs.seed({entries}, {games})"))
    with site:
        jobs = _run_while_someone_plays(site, f"jobs.run_all({player_id})")
        flooder_id = int(_shell(site, f"jobs.flood({games * SELECTED_PER_GAME_OF_THE_JOB})"))
        return jobs | _run_while_someone_plays(site, f"jobs.select_too_many({flooder_id})")


def _run_while_someone_plays(site: Site, call: str) -> dict[str, Job]:
    done = Event()
    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(_play_until, site, done)
        try:
            timed = json.loads(_shell(site, call))
        finally:
            done.set()
        requests = playing.result()
    jobs = {}
    for name, (rows, began, ended, cpu_seconds, grown_mb) in timed.items():
        span = Span(began, ended)
        slowest = max((each.seconds for each in requests if each.overlaps(span)), default=0)
        jobs[name] = Job(rows, span.seconds, cpu_seconds, grown_mb, slowest)
    return jobs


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


def _shell(site: Site, call: str) -> str:
    return site.run("manage.py", "shell", "--no-imports", "-c", f"from bench.seed import jobs; print({call})")
