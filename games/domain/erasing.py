"""Prevents this fault: a deleted name stays readable in SQLite's files.

The setting `secure_delete` overwrites a deleted row, but only in the write-ahead log. The main file keeps
the old page until a checkpoint, and the log keeps earlier copies until it is emptied.
"""

from contextlib import closing

from django.db import connection

LONGEST_WAIT_MS = 200
"""Moves wait meanwhile. A backup can read for much longer, and then the next sweep does the work."""


def erase_deleted_rows() -> None:
    """Call it after the deletion has been committed."""
    if connection.vendor != "sqlite":
        return
    with closing(connection.copy()) as impatient, impatient.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {LONGEST_WAIT_MS}")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
