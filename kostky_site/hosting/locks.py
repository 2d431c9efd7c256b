"""Lets several processes start at once: they prepare the site in turn."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

SCHEMA_LOCK = int.from_bytes(b"kostky")  # PostgreSQL names its advisory locks by numbers.


@contextmanager
def data_folder_lock() -> Iterator[None]:
    folder = os.open(settings.KOSTKY_DATA_DIR, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


@contextmanager
def schema_lock() -> Iterator[None]:
    """Held by whoever changes the tables, on any machine. It ends with its process."""
    if connection.vendor == "sqlite":
        with data_folder_lock():
            yield
        return
    holder = connection.copy()  # A second connection, whose transaction outlasts each migration's.
    try:
        holder.set_autocommit(False)  # A session's lock would outlive this process behind a pooler.
        holder.cursor().execute("SELECT pg_advisory_xact_lock(%s)", [SCHEMA_LOCK])
        yield
    finally:
        holder.close()
