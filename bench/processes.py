"""Reads the memory and CPU time of a running site's processes from Linux's /proc."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tests.support.servers import Site

PROC = Path("/proc")


def are_visible() -> bool:
    return PROC.is_dir()


def workers_mb(site: Site) -> dict[str, float]:
    """Returns each worker's resident memory in MB, including the pages that the workers share."""
    return {status["Pid"]: int(status["VmRSS"].split()[0]) / 1024 for status in _workers(site)}


def cpu_seconds(site: Site) -> float:
    """Returns the CPU time that the master and its workers have used so far. PostgreSQL's is not included."""
    pids = [site.process.pid, *(int(status["Pid"]) for status in _workers(site))]
    ticks = 0
    for pid in pids:
        after_the_name = (PROC / str(pid) / "stat").read_text().rpartition(")")[2].split()
        user, system = after_the_name[11:13]
        ticks += int(user) + int(system)
    return ticks / os.sysconf("SC_CLK_TCK")


def _workers(site: Site) -> Iterator[dict[str, str]]:
    for process in PROC.glob("[0-9]*"):
        with suppress(OSError):  # The process has just ended.
            lines = (process / "status").read_text(errors="replace").splitlines()
            status = dict(line.split(":", 1) for line in lines)
            if int(status["PPid"]) == site.process.pid:
                yield status
