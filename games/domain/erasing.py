"""Prevents this fault: a deleted name stays readable in SQLite's files.

The setting `secure_delete` overwrites a deleted row, but only in the write-ahead log. The main file keeps
the old page until a checkpoint, and the log keeps earlier copies until it is emptied. Rarely, a row that
once moved has also left a copy in a page's free space, which only rewriting the whole file removes.
"""

from contextlib import closing, suppress
from pathlib import Path

from django.db import connection

LONGEST_WAIT_MS = 200
"""Moves wait meanwhile. A backup can read for much longer, and then a later sweep empties the log."""
LARGEST_REWRITTEN_BYTES = 32 * 1024 * 1024
"""Rewriting holds up moves too, so a larger file is left to its host."""


def erase_deleted_rows() -> None:
    """Call it after the deletion has been committed."""
    if connection.vendor == "sqlite":
        _empty_the_log()
        _reminder().touch(mode=0o600)


def finish_erasing() -> None:
    """The sweep calls it, so no number of deletions rewrites the file more than once a minute."""
    if connection.vendor != "sqlite":
        return
    with suppress(FileNotFoundError):
        _reminder().unlink()  # Of several workers, one gets past here.
        if _database().stat().st_size <= LARGEST_REWRITTEN_BYTES:
            connection.cursor().execute("VACUUM")
    _empty_the_log()


def _empty_the_log() -> None:
    with closing(connection.copy()) as impatient, impatient.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {LONGEST_WAIT_MS}")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _database() -> Path:
    return Path(connection.settings_dict["NAME"])


def _reminder() -> Path:
    """This file says that something was deleted since the last sweep."""
    return _database().with_suffix(".erasing")
