import re
import socket

import pytest

from tests.support.raw_http import CSRF_TOKEN, FORM, GET, HALF_SENT, is_waiting, stalled_clients

pytestmark = pytest.mark.slow

BODY = b"nickname=Eva&csrfmiddlewaretoken=" + CSRF_TOKEN
LENGTH = b"Content-Length: %d\r\n" % len(BODY)
START = FORM + LENGTH + b"\r\n" + BODY


def statuses(client):
    """Of all the answers, up to the end of the connection."""
    answers = client.makefile("rb").read()
    return [int(status) for status in re.findall(rb"HTTP/1.[01] (\d+)", answers)]


def test_a_request_is_answered_while_dozens_of_others_are_half_sent(site, connect):
    with stalled_clients(site.port, HALF_SENT * 20) as stalled:
        client = connect()
        client.sendall(GET)
        assert client.recv(12) == b"HTTP/1.1 200"
        # They are still open, so it was not their time-out that made room.
        assert all(is_waiting(client) for client in stalled)


def test_requests_may_come_in_any_pieces(connect):
    client = connect()
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    for byte in START:
        client.sendall(bytes([byte]))
    client.sendall(GET + START + GET)
    client.shutdown(socket.SHUT_WR)
    assert statuses(client) == [302, 200, 302, 200]


def test_a_client_that_expects_100_continue_is_invited_once_for_each_request(connect):
    client = connect()
    answers = client.makefile("rb")
    for _ in range(2):
        client.sendall(FORM + LENGTH + b"Expect: 100-Continue\r\n\r\n")
        assert answers.readline() + answers.readline() == b"HTTP/1.1 100 Continue\r\n\r\n"
        client.sendall(BODY)
        assert answers.readline().startswith(b"HTTP/1.1 302")
        while answers.readline().strip():
            pass


@pytest.mark.parametrize("other_headers", [0, 2000])
@pytest.mark.parametrize(("size", "status"), [(24_000, 200), (32_768, 200), (32_769, 431)])
def test_headers_may_hold_32_kib_however_many_they_are(connect, other_headers, size, status):
    head = b"GET /healthz HTTP/1.0\r\n" + b"Short: a\r\n" * other_headers + b"Cookie: long="
    client = connect()
    client.sendall(head.ljust(size - 4, b"a") + b"\r\n\r\n")
    assert statuses(client) == [status]


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (FORM + b"Content-Length: 65537\r\n\r\n", 413),
        (FORM + b"Expect: 100-continue\r\nContent-Length: 65537\r\n\r\n", 413),
        (FORM + b"Content-Length: 2000000\r\n\r\n" + GET * 40_000, 413),
        (FORM + b"Content-Length: " + b"9" * 5000 + b"\r\n\r\n", 400),
        (FORM + b"Transfer-Encoding: chunked\r\n\r\n5\r\nab", 400),
        (FORM + b"Content-Length: 0\r\nContent-Length: 44\r\n\r\n" + GET, 400),
        (FORM + b"Content-Length: -1\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nCookie: " + b"a" * 40_000, 431),
        (b"GET / HTTP/1.1\r\n" + b"Header: %s\r\n" % (b"a" * 1000) * 40, 431),
        (b"GET /" + b"a" * 40_000, 414),
        (b"\x00\xff nonsense\r\n\r\n", 400),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_what_is_too_large_or_malformed_is_refused_without_waiting_for_the_rest(connect, sent, status):
    client = connect()
    client.sendall(sent)
    assert statuses(client) == [status]


@pytest.mark.parametrize("parameter", [b"charset=hex", b"charset=undefined", b"name*=bogus'en'%41"])
def test_a_strange_encoding_in_the_content_type_is_ignored(connect, parameter):
    client = connect()
    client.sendall(b"GET /scores/?view=games HTTP/1.0\r\nContent-Type: text/plain; %s\r\n\r\n" % parameter)
    assert b" 200 " in client.recv(100)


def test_an_unreadable_request_leaves_none_of_its_text_in_the_log(site, connect):
    client = connect()
    client.sendall(b"GET / HTTP/1.1\r\nCookie hunter2\r\n\r\n")
    assert b" 400 " in client.recv(100)
    assert "hunter2" not in site.output


def test_only_the_admin_waits_for_a_body_over_64_kib(connect):
    client = connect()
    client.sendall(b"POST /admin/login/ HTTP/1.0\r\nHost: localhost\r\nContent-Length: 200000\r\n\r\n")
    client.sendall(b"a" * 200_000)
    assert statuses(client) == [403]
