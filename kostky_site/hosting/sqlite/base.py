"""Django's SQLite backend, in which web requests queue to write.

SQLite's own waiting sleeps for ever longer between tries, so under load one move can lose for seconds.
"""

import fcntl
import os
import threading
from contextlib import ExitStack

from django.db import OperationalError
from django.db.backends.sqlite3 import base

# The file lock orders the workers, but has no time-out. This one has, and orders a worker's threads.
_next_in_worker = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    timeout: float | None = None
    """Set during web requests. A command does not queue, since its transaction may take minutes."""

    _turn = ExitStack()

    def _start_transaction_under_autocommit(self) -> None:
        with ExitStack() as turn:
            if self.timeout:
                if not _next_in_worker.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
                    raise OperationalError("database is locked")
                turn.callback(_next_in_worker.release)
                queue = os.open(f"{self.settings_dict['NAME']}-queue", os.O_CREAT | os.O_RDONLY, 0o600)
                turn.callback(os.close, queue)
                fcntl.flock(queue, fcntl.LOCK_EX)
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
            self._turn = turn.pop_all()

    def commit(self) -> None:
        with self._turn:
            super().commit()

    def rollback(self) -> None:
        with self._turn:
            super().rollback()

    def close(self) -> None:
        with self._turn:
            super().close()
