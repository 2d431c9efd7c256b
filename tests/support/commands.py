"""Runs manage.py as a host does: in a process of its own, with only the settings given."""

import os
import subprocess
import sys
import time

from tests.support.servers import ROOT, TIMEOUT


def bare_environment(**variables):
    own = ("KOSTKY_", "DATABASE_URL", "DJANGO_", "PYTHONPATH")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    return inherited | {name: str(value) for name, value in variables.items()}


def manage(data_dir, *arguments, **variables):
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", *map(str, arguments)],
        env=bare_environment(KOSTKY_DATA_DIR=data_dir, **variables),
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
    )


def assert_stopped_with_one_line(result):
    assert result.returncode == 1
    assert result.stdout == ""
    assert result.stderr.count("\n") == 1


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
