"""Prevents this fault: a few clients that send half a request, or nothing, hold up everyone else.

Gunicorn's threaded worker gives each of them a thread, and none of its settings takes that thread back.
This one collects each request in its event loop, and a thread gets the request only when it is whole.
It overrides gunicorn's methods, so pyproject.toml holds gunicorn to one minor version.
"""

import logging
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

from gunicorn.http import RequestParser
from gunicorn.http.errors import LimitRequestHeaders, ParseException
from gunicorn.workers.gthread import TConn, ThreadWorker

from kostky_site.hosting.inbox import Inbox, head_of
from kostky_site.web.limits import HEAD_BYTES

# How many seconds a client has to send its request, and how many when the worker is full or stopping.
CLIENT_TIMEOUT = 10
SHORT_CLIENT_TIMEOUT = 1
SEND_TIMEOUT = struct.pack("ll", CLIENT_TIMEOUT, 0)  # As a C `struct timeval`.
log = logging.getLogger("kostky.requests")


class Connection(TConn):  # type: ignore[misc]
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.inbox = Inbox()
        self.was_told_to_continue = False
        self.is_refused = False
        self.is_closing = False

    def receive(self) -> bool:
        """Reads what has arrived. Says whether the wait is over: a request is ready, or the client left."""
        try:
            data = self.sock.recv(65536)
            client_has_left = not data
        except BlockingIOError:
            data, client_has_left = b"", False
        except OSError:
            data, client_has_left = b"", True
        if client_has_left:
            self.is_closing = True
            return True
        if self.is_closing:
            return False
        self.inbox.received += data
        if self.inbox.is_ready():
            return True
        self._ask_for_body()
        return False

    def has_request(self) -> bool:
        return not self.is_closing and self.inbox.is_ready()

    def load_request(self) -> None:
        """Gives gunicorn a parser that reads the next request from memory, and never from the socket."""
        self.is_refused = self.inbox.will_be_refused()
        self.parser = RequestParser(self.cfg, _parser_input(self.inbox.take_request()), self.client)
        self.data_ready = True
        self.was_told_to_continue = False

    def _ask_for_body(self) -> None:
        if not self.was_told_to_continue and self.inbox.expects_continue():
            self.was_told_to_continue = True
            with suppress(OSError):  # A client that has left is closed when it is next read.
                self.sock.send(b"HTTP/1.1 100 Continue\r\n\r\n")


def _parser_input(request: bytes) -> Iterator[bytes]:
    if head_of(request):
        yield request
    else:
        yield request[:HEAD_BYTES]  # The parser may find the request line too long, and answer 414.
        raise LimitRequestHeaders("too large")


class Worker(ThreadWorker):  # type: ignore[misc]
    """The methods without an underscore are gunicorn's, and keep its names."""

    def init_signals(self) -> None:
        super().init_signals()
        # A terminal sends these to every process. Neither may cut a request short.
        signal.signal(signal.SIGINT, self.handle_exit)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    def accept(self, listener: socket.socket) -> None:
        try:
            client, address = listener.accept()
        except (BlockingIOError, ConnectionAbortedError):
            return
        self.nr_conns += 1
        # Without this, a client that never reads its answer would keep a thread for good.
        with suppress(OSError):
            client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, SEND_TIMEOUT)
        self.enqueue_req(Connection(self.cfg, client, address, listener.getsockname()))

    def set_accept_enabled(self, enabled: bool) -> None:
        """Gunicorn stops accepting when the worker is full, and when it begins to stop."""
        super().set_accept_enabled(enabled)
        if enabled:
            return
        # Connections that send nothing must keep neither the next client nor the stop waiting.
        deadline = time.monotonic() + SHORT_CLIENT_TIMEOUT
        for conn in [*self.pending_conns, *self.keepalived_conns]:
            conn.timeout = min(conn.timeout, deadline)
        if not self.alive or not self.is_parent_alive():
            for listener in self.sockets:
                listener.close()  # The next server can have the port while this one finishes.

    def enqueue_req(self, conn: Connection) -> None:
        if conn.has_request() or conn.receive():
            self._serve_or_close(conn)
        else:
            self._wait_for_request(conn)

    def on_pending_socket_readable(self, conn: Connection, client: socket.socket) -> None:
        if conn.receive():
            self.poller.unregister(client)
            self.pending_conns.remove(conn)
            self._serve_or_close(conn)

    def handle_request(self, req: Any, conn: Connection) -> bool:
        if conn.is_refused:
            req.force_close()  # The rest of its body must not be read as another request.
        return bool(super().handle_request(req, conn))

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        if isinstance(exc, ParseException):  # Django never sees it, and its text may quote a cookie.
            log.info("An unreadable request was refused: %s", type(exc).__name__)
        super().handle_error(req, client, addr, exc)

    def finish_request(self, conn: Connection, fs: Future[bool]) -> None:
        keep_alive = not fs.cancelled() and not fs.exception() and fs.result()
        if keep_alive and not conn.inbox.received:
            super().finish_request(conn, fs)
            return
        try:
            conn.sock.setblocking(False)
            if not keep_alive:
                # Closing with input unread would reset the connection, and the answer could be lost.
                # So only our side is shut, and the event loop reads on until the client closes.
                conn.is_closing = True
                conn.sock.shutdown(socket.SHUT_WR)
        except OSError:
            self._close(conn)
        else:
            self.enqueue_req(conn)

    def _serve_or_close(self, conn: Connection) -> None:
        if conn.is_closing:
            self._close(conn)
        else:
            conn.load_request()
            super().enqueue_req(conn)

    def _wait_for_request(self, conn: Connection) -> None:
        conn.timeout = time.monotonic() + (CLIENT_TIMEOUT if self.alive else SHORT_CLIENT_TIMEOUT)
        self.pending_conns.append(conn)
        self.poller.register(conn.sock, selectors.EVENT_READ, partial(self.on_pending_socket_readable, conn))

    def _close(self, conn: Connection) -> None:
        self.nr_conns -= 1
        conn.close()
