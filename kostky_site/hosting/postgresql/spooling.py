"""Prevents this fault: behind a pooler such as PgBouncer, `QuerySet.iterator()` breaks off.

Django's cursor outlives its transaction, but the pooler may send the next fetch to another connection.
Django's setting against that loads all the rows into memory. This cursor fetches them in one transaction,
a batch at a time, into a temporary file. So a slow download holds neither memory nor a connection.
"""

import pickle
from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import Any

from django.db import transaction

BATCH_ROWS = 2000
BYTES_IN_MEMORY = 1024 * 1024


class SpooledCursor:
    """As much of a cursor as `iterator()` uses."""

    def __init__(self, open_cursor: Callable[[], Any]) -> None:
        self.open_cursor = open_cursor
        self.file = SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115 (`close` closes it)

    def execute(self, sql: str, params: Any) -> None:
        with transaction.atomic(), self.open_cursor() as cursor:
            cursor.execute(sql, params)
            while rows := cursor.fetchmany(BATCH_ROWS):
                pickle.dump(rows, self.file)
        self.file.seek(0)

    def fetchmany(self, size: int) -> Any:
        """The next batch, of whatever size: Django joins the batches again."""
        try:
            return pickle.load(self.file)
        except EOFError:
            return []

    def close(self) -> None:
        self.file.close()
