"""Prevents this fault: SQLite's own checkpoints can corrupt a database that has several writers.

That is the "WAL-reset bug" of https://sqlite.org/wal.html, in versions before 3.51.3, such as Debian 12's.
It strikes when a checkpoint begins on a log that has been copied whole, just as a writer restarts that log.
So automatic checkpoints are off, and this module makes the only ones. They hold the write lock.
"""

import fcntl
import time
from contextlib import closing, suppress
from pathlib import Path

from django.db import OperationalError, connection

LONG_LOG_BYTES = 4 * 1024 * 1024  # At which SQLite itself would make a checkpoint.
LONGEST_WAIT_MS = 200
"""For readers, while moves wait. A backup reads for much longer, and a later checkpoint does the work."""
SECONDS_BETWEEN_TRIES = 5

_next_try = 0.0


def keep_the_log_short() -> None:
    """Call it after writing. Nearly always it does nothing."""
    global _next_try
    if _log_bytes() > LONG_LOG_BYTES and time.monotonic() >= _next_try:
        _next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
        empty_the_log()


def empty_the_log() -> None:
    """Call it after a deletion: `secure_delete` wipes a row, but the files keep old pages until then."""
    if not _log_bytes() or connection.in_atomic_block:
        return
    # A busy database or a full disk is no fault of the caller, whose work is committed.
    with suppress(OperationalError), closing(connection.copy()) as own, own.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {LONGEST_WAIT_MS}")
        with _log().open("rb") as log:
            fcntl.flock(log, fcntl.LOCK_EX)
            # A checkpoint that waits in vain for the write lock goes on without it. Even that is safe after
            # this write, which leaves a page to copy, so that no writer can restart the log.
            cursor.execute("PRAGMA user_version = 0")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _log_bytes() -> int:
    if connection.vendor != "sqlite":
        return 0
    try:
        return _log().stat().st_size
    except FileNotFoundError:
        return 0


def _log() -> Path:
    return Path(f"{connection.settings_dict['NAME']}-wal")
