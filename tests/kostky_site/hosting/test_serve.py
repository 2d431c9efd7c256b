import re
import socket
import stat
from contextlib import ExitStack

import pytest

from tests.support.browsers import Browser
from tests.support.commands import manage
from tests.support.players import Player
from tests.support.servers import HOST, TIMEOUT, Site

POST = b"POST /games/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken=%s\r\n" % (b"a" * 32)
FORM = POST + b"Content-Type: application/x-www-form-urlencoded\r\n"
GET = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
HALF_SENT = [b"", b"GET / HTTP/1.1\r\nHos", FORM + b"Content-Length: 100\r\n\r\nnick"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), workers=1) as running:
        yield running


@pytest.fixture
def connect(site):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(socket.create_connection((HOST, site.port), TIMEOUT))


def statuses(client):
    """Of all the answers, up to the end of the connection."""
    return list(map(int, re.findall(rb"HTTP/1.1 (\d+)", client.makefile("rb").read())))


def test_it_prints_its_address(site):
    assert f"Kostky is at {site.url}/\n" in site.output


def test_its_data_is_private(site):
    files = [*site.data_dir.glob("kostky.sqlite3*"), site.data_dir / "secret_key"]
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


@pytest.mark.parametrize("page", ["/", "/admin/login/"])
def test_static_files_are_hashed_compressed_and_cached_for_good(site, page):
    browser = Browser(site.port)
    paths = re.findall(r'"(/static/[^"]+\.(?:css|js))"', browser.get(page).text)
    assert paths
    for answer in map(browser.get, paths):
        assert (answer.status, answer.headers["content-encoding"]) == (200, "gzip")
        assert "immutable" in answer.headers["cache-control"]


def test_a_request_is_answered_while_dozens_of_others_are_half_sent(connect):
    stalled = [connect() for _ in range(60)]
    for client, beginning in zip(stalled, HALF_SENT * 20, strict=True):
        client.sendall(beginning)
    client = connect()
    client.sendall(GET)
    assert client.recv(12) == b"HTTP/1.1 200"
    for client in stalled:  # They are still open, so it was not their time-out that made room.
        client.setblocking(False)
        with pytest.raises(BlockingIOError):
            client.recv(1)


def test_requests_may_come_in_any_pieces(connect):
    body = b"nickname=Eva&csrfmiddlewaretoken=" + b"a" * 32
    start = FORM + b"Content-Length: %d\r\n\r\n%s" % (len(body), body)
    client = connect()
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    for byte in start:
        client.sendall(bytes([byte]))
    client.sendall(GET + start + GET)
    client.shutdown(socket.SHUT_WR)
    assert statuses(client) == [302, 200, 302, 200]


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (FORM + b"Content-Length: 65537\r\n\r\n", 413),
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


def test_the_log_has_a_line_for_each_request_and_nothing_private(site):
    player = Player(site.port)
    player.start()
    player.move()
    player.browser.post("/me/link/", {})
    link = re.search(r"/link/\w+/", player.browser.get("/me/link/").text)[0]
    assert player.browser.get(link).status == 200
    player.browser.get(f"/admin/login/?next={link}")
    assert site.output.count(f"GET {player.game_url} 200") == 1
    assert "GET /link/[hidden]/ 200" in site.output
    for private in (link.split("/")[2], *filter(None, player.browser.cookies.values())):
        assert private not in site.output


@pytest.mark.parametrize(
    ("option", "value", "named"),
    [("--bind", "{taken}", "in use"), ("--bind", "8000", "--bind"), ("--workers", "0", "--workers")],
)
def test_a_taken_port_or_a_bad_option_stops_it_with_one_line(site, tmp_path, option, value, named):
    result = manage(tmp_path, "serve", option, value.format(taken=f"{HOST}:{site.port}"))
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert named in result.stderr


def test_an_unreadable_request_is_logged_without_its_text(site, connect):
    client = connect()
    client.sendall(b"GET / HTTP/1.1\r\nCookie hunter2\r\n\r\n")
    assert b" 400 " in client.recv(100)
    assert ("unreadable request" in site.output, "hunter2" in site.output) == (True, False)
