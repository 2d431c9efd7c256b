"""Requests as bytes, for tests that send what no browser would."""

import select
import socket
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from tests.support.servers import HOST, TIMEOUT

CSRF_TOKEN = b"a" * 32
GET = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
# The head of a request that starts a game, but for its length and its last line.
FORM = (
    b"POST /games/ HTTP/1.1\r\n"
    b"Host: localhost\r\n"
    b"Cookie: csrftoken=" + CSRF_TOKEN + b"\r\n"
    b"Content-Type: application/x-www-form-urlencoded\r\n"
)
SILENCE = b""
HALF_A_HEAD = b"GET / HTTP/1.1\r\nHos"
HALF_A_BODY = FORM + b"Content-Length: 100\r\n\r\nnick"
HALF_SENT = [SILENCE, HALF_A_HEAD, HALF_A_BODY]


@contextmanager
def stalled_clients(port: int, beginnings: Iterable[bytes]) -> Iterator[list[socket.socket]]:
    """One connection for each beginning, which sends that and no more."""
    with ExitStack() as stack:
        clients = []
        for beginning in beginnings:
            client = stack.enter_context(socket.create_connection((HOST, port), TIMEOUT))
            client.sendall(beginning)
            clients.append(client)
        yield clients


def is_waiting(client: socket.socket) -> bool:
    """Whether the server has neither answered this client nor hung up."""
    poll = select.poll()
    poll.register(client, select.POLLIN)
    return not poll.poll(0)
