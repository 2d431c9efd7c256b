"""Runs manage.py as a host does: in a process of its own, with only the settings given."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress

from tests.support.servers import ROOT, TIMEOUT


def bare_environment(**variables):
    own = ("KOSTKY_", "DATABASE_URL", "DJANGO_", "PYTHONPATH")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    inherited["KOSTKY_ENV_FILE"] = os.devnull
    return inherited | {name: str(value) for name, value in variables.items()}


def manage(data_dir, *arguments, launcher=(), folder=None, **variables):
    """It runs in `folder`, by default an empty one. `launcher` is a program that starts Python."""
    with tempfile.TemporaryDirectory() as empty_folder:
        return subprocess.run(
            [*launcher, sys.executable, ROOT / "manage.py", *map(str, arguments)],
            cwd=folder or empty_folder,
            env=bare_environment(KOSTKY_DATA_DIR=data_dir, **variables),
            capture_output=True,
            text=True,
            timeout=TIMEOUT,
        )


def under_ulimit(options):
    return ["sh", "-c", f'ulimit {options} && exec "$@"', "sh"]


@contextmanager
def running(command, **options):
    """A program that is killed afterwards, with all that it has started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def block_after(heading, language, page):
    """The first block of code in that language under a heading of the docs."""
    section = (ROOT / "docs" / page).read_text().partition(f"# {heading}\n")[2]
    return re.search(rf"^```{language}\n(.*?)^```$", section, re.MULTILINE | re.DOTALL)[1]


def assert_stopped_with_one_line(result):
    assert result.returncode == 1
    assert result.stdout == ""
    assert result.stderr.count("\n") == 1


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
