"""A gunicorn worker in which clients that send half a request, or nothing, hold up nobody else.

Gunicorn's `gthread` gives each of them a thread, and its `asgi` worker never hangs up on them.
This is `gthread`, but a request gets its thread only when it has arrived whole.
It overrides gunicorn's methods, so pyproject.toml holds gunicorn to one minor version.
"""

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

from gunicorn.http import RequestParser
from gunicorn.http.errors import LimitRequestHeaders
from gunicorn.workers.gthread import TConn, ThreadWorker

from kostky_site.web.limits import HEAD_BYTES, body_fits

# How many seconds a client has to send its request, and how many when the worker is full or stopping.
CLIENT_TIMEOUT = 10
SHORT_CLIENT_TIMEOUT = 1
SEND_TIMEOUT = struct.pack("ll", CLIENT_TIMEOUT, 0)  # As a C `struct timeval`.
END_OF_HEAD = b"\r\n\r\n"
CONTENT_LENGTH = re.compile(r"\r\ncontent-length:[ \t]*([0-9]+)")
EXPECTS_CONTINUE = re.compile(rb"\r\nexpect:[ \t]*100-continue", re.IGNORECASE)


def request_size(received: bytes) -> int | None:
    """Returns how many bytes to wait for, or None if the request will be refused. Gunicorn parses it."""
    end = received.find(END_OF_HEAD, 0, HEAD_BYTES)
    if end < 0:
        return HEAD_BYTES if len(received) < HEAD_BYTES else None
    head = received[: end + len(END_OF_HEAD)].decode("latin-1").lower()
    header = CONTENT_LENGTH.search(head)
    length = header[1] if header else "0"
    path = head.partition(" ")[2]
    if "\r\ntransfer-encoding:" in head or not body_fits(length, path):
        return None
    return len(head) + int(length)


def _expects_continue(head: bytes) -> bool:
    is_http_1_1 = head.partition(b"\r\n")[0].endswith(b"HTTP/1.1")
    return is_http_1_1 and bool(EXPECTS_CONTINUE.search(head))


def _parser_input(request: bytes) -> Iterator[bytes]:
    if END_OF_HEAD in request[:HEAD_BYTES]:
        yield request
    else:
        yield request[:HEAD_BYTES]  # The parser may find the request line too long, and answer 414.
        raise LimitRequestHeaders("too large")


class Connection(TConn):  # type: ignore[misc]
    received = b""
    is_refused = False
    is_closing = False
    was_invited = False

    def receive(self) -> bool:
        """Reads what has arrived. Says whether the wait is over: a request is ready, or the client left."""
        try:
            data = self.sock.recv(65536)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if not data:
            self.is_closing = True
            return True
        if not self.is_closing:
            self.received += data
        return self.has_request()

    def has_request(self) -> bool:
        size = request_size(self.received)
        return not self.is_closing and (size is None or len(self.received) >= size)

    def invite_the_body(self) -> None:
        """Answers `Expect: 100-continue`, once. Such a client waits for that before it sends its body."""
        head, end_of_head, _body = self.received.partition(END_OF_HEAD)
        if end_of_head and not self.was_invited and not self.is_closing and _expects_continue(head):
            self.was_invited = True
            with suppress(OSError):
                self.sock.send(b"HTTP/1.1 100 Continue\r\n\r\n")

    def load_request(self) -> None:
        """Gives gunicorn a parser that reads the next request from memory, and never from the socket."""
        size = request_size(self.received)
        request = self.received[:size]
        self.received = self.received[len(request) :]
        self.parser = RequestParser(self.cfg, _parser_input(request), self.client)
        self.is_refused = size is None
        self.was_invited = False
        self.data_ready = True


class Worker(ThreadWorker):  # type: ignore[misc]
    """Gunicorn's threaded worker, adapted to slow clients and to stopping gracefully.

    The methods without an underscore override gunicorn's, and keep its names.
    """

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
        with suppress(OSError):  # Without it, a client that never reads its answer would keep a thread.
            client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, SEND_TIMEOUT)
        self.enqueue_req(Connection(self.cfg, client, address, listener.getsockname()))

    def set_accept_enabled(self, enabled: bool) -> None:
        """Starts or stops accepting connections. On stopping, it shortens the wait for idle ones.

        Gunicorn stops accepting when the worker is full, and when it begins to shut down.
        """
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
            return
        conn.invite_the_body()
        conn.timeout = time.monotonic() + (CLIENT_TIMEOUT if self.alive else SHORT_CLIENT_TIMEOUT)
        self.pending_conns.append(conn)
        self.poller.register(conn.sock, selectors.EVENT_READ, partial(self.on_pending_socket_readable, conn))

    def on_pending_socket_readable(self, conn: Connection, client: socket.socket) -> None:
        if conn.receive():
            self.poller.unregister(client)
            self.pending_conns.remove(conn)
            self._serve_or_close(conn)
        else:
            conn.invite_the_body()

    def handle_request(self, req: Any, conn: Connection) -> bool:
        req._expected_100_continue = False  # Gunicorn would invite a body that is here already, or refused.
        if conn.is_refused:
            req.force_close()  # The rest of its body must not be read as another request.
        return bool(super().handle_request(req, conn))

    def finish_request(self, conn: Connection, fs: Future[bool]) -> None:
        keep_alive = not fs.cancelled() and not fs.exception() and fs.result()
        if keep_alive and not conn.received:
            super().finish_request(conn, fs)
            return
        try:
            conn.sock.setblocking(False)
            if not keep_alive:
                # Gunicorn would hold up its event loop until the client has closed its side too.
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

    def _close(self, conn: Connection) -> None:
        self.nr_conns -= 1
        conn.close()
