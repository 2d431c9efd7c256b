"""Copies SQLite's write-ahead log into the database, in a way that is safe with several writers.

SQLite's own checkpoints can corrupt such a database. That is the "WAL-reset bug" of
https://sqlite.org/wal.html, in versions before 3.51.3, such as Debian 12's. It strikes when a checkpoint
begins on a log that has been copied whole, just as a writer restarts that log.
So automatic checkpoints are off, and this module makes the only ones. They hold the write lock.
"""

import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from django.db import OperationalError, connection
from django.db.backends.utils import CursorWrapper
from filelock import FileLock

LONG_LOG_BYTES = 4 * 1024 * 1024  # SQLite itself would make a checkpoint at this size.
LONGEST_WAIT_MS = 200
"""How long a checkpoint waits for readers, while moves wait for it. After a backup, a later one succeeds."""
SECONDS_BETWEEN_TRIES = 5

_next_try = 0.0


def keep_the_log_short() -> None:
    """Empties the log if it has grown too long. Call it after writing. Nearly always it does nothing."""
    global _next_try
    if _is_too_long() and time.monotonic() >= _next_try:
        _next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
        empty_the_log()
        if not _is_too_long():
            _next_try = 0


def empty_the_log() -> None:
    """Makes a checkpoint now. Call it after a deletion, since the files keep the old pages until then."""
    if not _log_bytes() or connection.in_atomic_block:
        return
    # A busy database or a full disk is no fault of the caller, whose work is committed.
    with suppress(OperationalError, OSError), closing(connection.copy()) as own, own.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {LONGEST_WAIT_MS}")
        with FileLock(_log().with_name("checkpoint.lock")):
            _leave_a_page_to_copy(cursor)
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def is_disk_full(error: BaseException | None) -> bool:
    """Says whether SQLite raised the error because a file could not grow."""
    code = getattr(error and error.__cause__, "sqlite_errorcode", None)
    return code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)


def _leave_a_page_to_copy(cursor: CursorWrapper) -> None:
    """Writes a page, so that no writer can restart the log before the checkpoint has copied it.

    A checkpoint that waits in vain for the write lock goes on without it, and this makes even that safe.
    """
    try:
        cursor.execute("PRAGMA user_version = 0")
    except OperationalError as error:
        # A write that could restart the log would have needed no room. So the log cannot be restarted
        # yet, and the checkpoint is the only thing that can give its room back.
        if not is_disk_full(error):
            raise


def _is_too_long() -> bool:
    """Says whether the log is long, or so large beside the free space that it may fill the disk."""
    size = _log_bytes()
    return size > 0 and size > min(LONG_LOG_BYTES, shutil.disk_usage(_log().parent).free // 2)


def _log_bytes() -> int:
    if connection.vendor != "sqlite":
        return 0
    try:
        return _log().stat().st_size
    except FileNotFoundError:
        return 0


def _log() -> Path:
    return Path(f"{connection.settings_dict['NAME']}-wal")
