"""Prevents this fault: a frozen PostgreSQL makes every request hang.

No stock time-out ends that wait. `statement_timeout` is kept by the frozen server itself, and its kernel
still answers libpq's keep-alives. Django's pool hangs in its health check, and while PostgreSQL is down it
makes each request wait. So each thread keeps one connection, and the time is kept on our side.
This wraps psycopg's `Connection.wait`, so pyproject.toml holds psycopg to one minor version.
"""

import select
import time
from functools import partial
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus

from kostky_site.hosting.postgresql.spooling import SpooledCursor
from kostky_site.web.limits import database_timeout

RECONNECT_PAUSE_SECONDS = 2


class DatabaseWrapper(base.DatabaseWrapper):
    reconnect_at = 0.0
    """Shared by a worker's threads. If each queued request tried to connect, the last would wait minutes."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if time.monotonic() < DatabaseWrapper.reconnect_at:
            raise psycopg.OperationalError("PostgreSQL did not answer a moment ago")
        try:
            connection = super().get_new_connection(conn_params)
        except psycopg.errors.ConnectionTimeout:
            DatabaseWrapper.reconnect_at = time.monotonic() + RECONNECT_PAUSE_SECONDS
            raise
        connection.wait = partial(_wait_with_timeout, connection)
        return connection

    def chunked_cursor(self) -> Any:
        if self.get_autocommit():
            return SpooledCursor(super().chunked_cursor)
        return super().chunked_cursor()  # It ends with the transaction, which a pooler keeps together.

    def is_usable(self) -> bool:
        """Django asks before each request. Its own SELECT 1 would cost every move a round trip."""
        # An error may mean that a migration outdated the prepared statements. A new connection has none.
        if self.errors_occurred or not self.connection or self.connection.closed:
            return False
        # An idle connection has something to read only if the server has ended it.
        incoming = select.poll()
        incoming.register(self.connection.fileno(), select.POLLIN)
        return not incoming.poll(0)


def _wait_with_timeout(connection: psycopg.Connection[Any], *args: Any, **options: Any) -> Any:
    timeout = database_timeout.get()
    if timeout is None:
        return psycopg.Connection.wait(connection, *args, **options)
    options.setdefault("timeout", timeout)
    try:
        return psycopg.Connection.wait(connection, *args, **options)
    except psycopg.OperationalError:
        # Only a time-out leaves the statement running.
        if connection.info.transaction_status != TransactionStatus.ACTIVE:
            raise
        connection.close()
        raise psycopg.OperationalError(f"PostgreSQL did not answer within {timeout} s") from None
