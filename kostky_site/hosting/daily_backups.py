"""Lets `serve` look after `backups/` in the data folder, so that a site has backups without any set-up."""

import logging
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

from django.conf import settings
from django.db import connection
from filelock import FileLock

from kostky_site.backups import archive, daily, upgrades
from kostky_site.paths import PACKAGE_DIR

FIRST_WAIT_SECONDS = 5  # The server's first requests go ahead.
INTERVAL_SECONDS = 60
RETRY_SECONDS = 600
log = logging.getLogger("kostky.backups")


def start() -> None:
    """Starts the thread. Every worker has one, but only the one that holds the lock does the work."""
    threading.Thread(target=_keep_backups, name="backups", daemon=True).start()


def _keep_backups() -> None:
    time.sleep(FIRST_WAIT_SECONDS)
    folder = upgrades.default_folder()
    lock = FileLock(settings.KOSTKY_DATA_DIR / "backups.lock", poll_interval=FIRST_WAIT_SECONDS)
    last_made = None
    while True:
        today = daily.todays_path(folder)
        try:
            if not lock.is_locked:
                lock.acquire()
            upgrades.remove_old_copies(folder)
            archive.remove_abandoned_drafts(folder)
            if connection.vendor == "sqlite" and (today != last_made or not today.exists()):
                _back_up(folder)
                last_made = today
        except (OSError, archive.BackupError) as error:
            log.warning("The backups were not brought up to date this time: %s", error)
            time.sleep(RETRY_SECONDS)
        else:
            time.sleep(INTERVAL_SECONDS)


def _back_up(folder: Path) -> None:
    """Runs `backup --daily` in a process of its own. In a thread it would take the interpreter from moves."""
    environment = {
        **os.environ,
        # The child must open this server's database, even if the file of settings has been edited since.
        "KOSTKY_ENV_FILE": os.devnull,
        "KOSTKY_DATA_DIR": str(settings.KOSTKY_DATA_DIR),
        "PYTHONIOENCODING": "utf-8",
    }
    command = [sys.executable, "-m", "kostky_site", "backup", "--verbosity", "0", "--daily", str(folder)]
    result = subprocess.run(
        command,
        cwd=PACKAGE_DIR.parent,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    if result.returncode:
        raise archive.BackupError(result.stderr.strip().rpartition("\n")[2] or "It was interrupted.")
    for line in result.stdout.splitlines():
        log.info("%s", line)
