"""Measures Kostky on servers and databases of its own. A wrong answer fails it; a missed target does not."""

import argparse
import os
import platform
import resource
import signal
import sqlite3
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from bench import (
    boards,
    comparison,
    first_visit,
    jobs,
    memory,
    moves,
    paced,
    processes,
    report,
    rooms,
    starts,
)
from bench.setups import POSTGRESQL, SQLITE, Setup
from games.rules import strategy
from games.rules.position import ROLLS
from tests.support import servers

PARTS = {
    "moves": moves,
    "paced": paced,
    "rooms": rooms,
    "boards": boards,
    "memory": memory,
    "starts": starts,
    "jobs": jobs,
    "first-visit": first_visit,
}
DATABASES = {"sqlite": SQLITE, "postgresql": POSTGRESQL}
OPEN_FILES = 4096


def main() -> None:
    arguments = _arguments()
    for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(stop, lambda *_: sys.exit("Stopped."))  # Unwinding stops the servers.
    _allow_open_files()
    with ExitStack() as cleanup:
        setup = _setup(arguments, cleanup)
        figures = _measure(arguments, setup)
        verdict = "This run is too short to judge by." if arguments.tiny else report.summary(figures)
        print(_conditions(setup), report.table(figures), verdict, sep="\n\n")


def _allow_open_files() -> None:
    """Each pupil of a crowd holds a connection."""
    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, min(OPEN_FILES, most)), most))


def _measure(arguments: argparse.Namespace, setup: Setup) -> list[report.Figure]:
    strategy.par(ROLLS)  # Or each of the players' threads would solve the game, on the server's cores.
    if arguments.against:
        return list(comparison.measure(setup, arguments.against, arguments.only))
    parts = [PARTS[arguments.only]] if arguments.only else PARTS.values()
    return [figure for part in parts for figure in part.measure(setup)]


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--tiny", action="store_true", help="a short run whose times mean nothing, for CI")
    size.add_argument("--huge", action="store_true", help="also 10,000,000 entries on PostgreSQL")
    parser.add_argument("--only", choices=PARTS, help="run just this part")
    parser.add_argument("--against", type=_checkout, metavar="CHECKOUT", help="compare with another checkout")
    parser.add_argument("--database", choices=DATABASES, help="use just this database")
    parser.add_argument("--rounds", type=_positive, metavar="N", help="3 by default, or 1 with --tiny")
    parser.add_argument("--workers", type=_positive, default=2, metavar="N", help="2 by default")
    arguments = parser.parse_args()
    if arguments.against and arguments.only not in (None, *comparison.PARTS):
        parser.error(f"with --against, --only takes one of: {', '.join(comparison.PARTS)}")
    return arguments


def _checkout(text: str) -> Path:
    folder = Path(text).expanduser().resolve()
    if not (folder / "manage.py").is_file():
        raise argparse.ArgumentTypeError(f"{folder} is not a checkout of Kostky")
    if not (folder / ".venv").is_dir():
        raise argparse.ArgumentTypeError(f"{folder} has no .venv: run `make .venv/installed` there")
    if not processes.are_visible():
        raise argparse.ArgumentTypeError("needs Linux's /proc, to read the servers' CPU time")
    return folder


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _setup(arguments: argparse.Namespace, cleanup: ExitStack) -> Setup:
    databases = [DATABASES[arguments.database]] if arguments.database else list(DATABASES.values())
    if POSTGRESQL in databases and not servers.postgres_programs():
        report.progress("PostgreSQL's server programs are not installed, so it is left out.")
        databases.remove(POSTGRESQL)
    if not databases or (arguments.huge and POSTGRESQL not in databases):
        sys.exit("This run needs PostgreSQL.")
    sizes = [1000, 2000] if arguments.tiny else [10_000, 1_000_000]
    return Setup(
        folder=Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="kostky-bench-"))),
        postgres=cleanup.enter_context(servers.postgres()) if POSTGRESQL in databases else None,
        databases=databases,
        workers=arguments.workers,
        rounds=arguments.rounds or (1 if arguments.tiny else 3),
        seconds=0.3 if arguments.tiny else 3,
        requests=1 if arguments.tiny else 3,
        paced_players=20 if arguments.tiny else 300,
        sizes=[*sizes, 10_000_000] if arguments.huge else sizes,
        compared_size=1000 if arguments.tiny else 100_000,
    )


def _conditions(setup: Setup) -> str:
    versions = [f"Python {platform.python_version()}", f"SQLite {sqlite3.sqlite_version}"]
    versions += [f"PostgreSQL {setup.postgres.version}"] if setup.postgres else []
    machine = f"{platform.system()} {platform.machine()}, cores: {os.cpu_count()}"
    return f"{machine}, workers: {setup.workers}, rounds: {setup.rounds}. {', '.join(versions)}."


if __name__ == "__main__":
    main()
