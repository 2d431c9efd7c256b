"""Django's PostgreSQL backend, made to notice a server that has restarted or frozen.

Each of the server's few threads keeps one connection. Unlike a pool, that fails at once while
PostgreSQL is down and works at once when it is back.
"""

import select
import time
from functools import partial
from typing import Any

import psycopg
from django.db.backends.postgresql import base

REST_SECONDS = 2


class DatabaseWrapper(base.DatabaseWrapper):
    timeout: float | None = None
    """How long to wait for any one answer. Only web requests set it: commands may take their time."""

    resting_until = 0.0

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # Were each queued request to wait out its own time-out, the last would wait for minutes.
        if time.monotonic() < DatabaseWrapper.resting_until:
            raise psycopg.OperationalError("PostgreSQL did not answer a moment ago")
        try:
            connection = super().get_new_connection(conn_params)
        except psycopg.errors.ConnectionTimeout:
            DatabaseWrapper.resting_until = time.monotonic() + REST_SECONDS
            raise
        connection.wait = partial(self._wait, connection)
        return connection

    def close_if_unusable_or_obsolete(self) -> None:
        """Runs around each request. An error may mean that a migration outdated the prepared statements."""
        if self.connection and not self.in_atomic_block and (self.errors_occurred or self._was_ended()):
            self.close()
        super().close_if_unusable_or_obsolete()

    def _was_ended(self) -> bool:
        """An idle connection has something to read only if the server has ended it."""
        if self.connection.closed:
            return True
        poll = select.poll()
        poll.register(self.connection.fileno(), select.POLLIN)
        return bool(poll.poll(0))

    def _wait(self, connection: psycopg.Connection[Any], *args: Any, **options: Any) -> Any:
        """A frozen server enforces no statement_timeout, so the limit is kept on this side."""
        try:
            return psycopg.Connection.wait(connection, *args, **{"timeout": self.timeout, **options})
        except psycopg.errors._WaitTimeout:
            connection.close()
            raise psycopg.OperationalError(f"PostgreSQL did not answer within {self.timeout} s") from None
