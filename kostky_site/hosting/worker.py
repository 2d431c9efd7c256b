"""Gunicorn's threaded worker, changed so that no thread ever waits for a client's request.

The stock worker gives a thread to a connection that has sent nothing, or half a request. This one
gathers each request in its event loop, and a thread gets it only when it is whole.
"""

import logging
import re
import selectors
import signal
import socket
import struct
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import unquote

from gunicorn.http import RequestParser
from gunicorn.http.errors import LimitRequestHeaders, ParseException
from gunicorn.workers.gthread import TConn, ThreadWorker

from kostky_site.hosting.balancing import Loads
from kostky_site.web.limits import limits_for

CLIENT_SECONDS = 10
HEAD_BYTES = 32 * 1024
CONTENT_LENGTH = re.compile(rb"\r\ncontent-length:[ \t]*(\d+)", re.IGNORECASE)
log = logging.getLogger("kostky.requests")


def request_size(received: bytes) -> int | None:
    """How many bytes to wait for. None if the request will be refused, so that waiting is pointless."""
    end = received.find(b"\r\n\r\n", 0, HEAD_BYTES)
    if end < 0:
        return len(received) + 1 if len(received) < HEAD_BYTES else None
    head = received[: end + 4]
    if b"\r\ntransfer-encoding:" in head.lower():
        return None
    if not (length := CONTENT_LENGTH.search(head)):
        return len(head)
    path = unquote(head.partition(b" ")[2][:32])
    fits = len(length[1]) < 10 and int(length[1]) <= limits_for(path).body_bytes
    return len(head) + int(length[1]) if fits else None


def _source(request: bytes) -> Iterator[bytes]:
    """All that gunicorn's parser gets to read."""
    if request.find(b"\r\n\r\n", 0, HEAD_BYTES) < 0:
        yield request[:HEAD_BYTES]
        raise LimitRequestHeaders("too large")
    yield request


class Connection(TConn):  # type: ignore[misc]
    received = b""
    refused = False
    closing = False


class Worker(ThreadWorker):  # type: ignore[misc]
    loads: Loads
    slot: int

    def init_signals(self) -> None:
        super().init_signals()
        signal.signal(signal.SIGINT, self.handle_exit)

    def wait_for_and_dispatch_events(self, timeout: float) -> None:
        self.loads.report(self.slot, self.nr_conns - len(self.keepalived_conns) - len(self.pending_conns))
        super().wait_for_and_dispatch_events(timeout)

    def accept(self, listener: socket.socket) -> None:
        with suppress(BlockingIOError, ConnectionAbortedError):
            client, address = listener.accept()
            self.nr_conns += 1
            with suppress(OSError):  # A client that has gone already is closed when it is read.
                client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, struct.pack("ll", CLIENT_SECONDS, 0))
            self.enqueue_req(Connection(self.cfg, client, address, listener.getsockname()))

    def enqueue_req(self, conn: Connection) -> None:
        if self._gather(conn):
            self._dispatch(conn)
        else:
            self._wait_for(conn)

    def on_pending_socket_readable(self, conn: Connection, client: socket.socket) -> None:
        if self._gather(conn):
            self.poller.unregister(client)
            self.pending_conns.remove(conn)
            self._dispatch(conn)

    def handle_request(self, req: Any, conn: Connection) -> bool:
        if conn.refused or self.loads.is_unfair(self.slot):
            req.force_close()
        return bool(super().handle_request(req, conn))

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        if isinstance(exc, ParseException):  # Django never sees it, and its text may quote a cookie.
            log.info("An unreadable request was refused: %s", type(exc).__name__)
        super().handle_error(req, client, addr, exc)

    def finish_request(self, conn: Connection, fs: Future[bool]) -> None:
        keep = not fs.cancelled() and not fs.exception() and fs.result()
        if keep and not conn.received:
            super().finish_request(conn, fs)
            return
        try:
            conn.sock.setblocking(False)
            if not keep:
                # Closing with input unread would reset the connection, and the answer could be lost.
                conn.closing = True
                conn.sock.shutdown(socket.SHUT_WR)
        except OSError:
            self._close(conn)
        else:
            self.enqueue_req(conn)

    def _cap_keepalive(self, deadline: float) -> None:
        """Gunicorn calls this once, as the worker begins to stop."""
        super()._cap_keepalive(deadline)
        for conn in self.pending_conns:
            conn.timeout = min(conn.timeout, deadline)
        for listener in self.sockets:
            listener.close()

    def _gather(self, conn: Connection) -> bool:
        """Reads what has arrived, and says whether the wait is over."""
        if not conn.closing and conn.received and self._has_request(conn):
            return True
        try:
            data = conn.sock.recv(65536)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if not data:
            conn.closing = True
            return True
        if conn.closing:
            return False
        conn.received += data
        return self._has_request(conn)

    def _has_request(self, conn: Connection) -> bool:
        return len(conn.received) >= (request_size(conn.received) or 0)

    def _dispatch(self, conn: Connection) -> None:
        if conn.closing:
            self._close(conn)
            return
        size = request_size(conn.received)
        conn.refused, conn.data_ready = size is None, True
        request = conn.received[:size]
        conn.received = conn.received[len(request) :]
        conn.parser = RequestParser(self.cfg, _source(request), conn.client)
        super().enqueue_req(conn)

    def _wait_for(self, conn: Connection) -> None:
        conn.timeout = time.monotonic() + (CLIENT_SECONDS if self.alive else 1)
        self.pending_conns.append(conn)
        self.poller.register(conn.sock, selectors.EVENT_READ, partial(self.on_pending_socket_readable, conn))

    def _close(self, conn: Connection) -> None:
        self.nr_conns -= 1
        conn.close()
