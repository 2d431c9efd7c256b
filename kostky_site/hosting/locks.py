"""Locks that let several processes start at once and prepare the site in turn. Each ends with its process."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from filelock import FileLock

from kostky_site.hosting.env_file import BadSetting

SCHEMA_LOCK = int.from_bytes(b"kostky")  # PostgreSQL names its advisory locks by numbers.


@contextmanager
def data_folder_lock(folder: Path) -> Iterator[None]:
    """Waits until no other process is preparing the data folder."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder / "start.lock"))
        except OSError as error:
            raise BadSetting("KOSTKY_DATA_DIR", f"cannot be written at {folder}: {error.strerror}.") from None
        yield


@contextmanager
def schema_lock() -> Iterator[None]:
    """Waits until no other process, on any machine, is changing the tables."""
    if connection.vendor == "sqlite":
        with data_folder_lock(settings.KOSTKY_DATA_DIR):
            yield
        return
    holder = connection.copy()  # A second connection, whose transaction outlasts each migration's.
    try:
        holder.set_autocommit(False)  # A session's lock would outlive this process behind a pooler.
        holder.cursor().execute("SELECT pg_advisory_xact_lock(%s)", [SCHEMA_LOCK])
        yield
    finally:
        holder.close()
