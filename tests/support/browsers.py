"""Just enough of a browser: keep-alive, cookies, CSRF and gzip.

It speaks HTTP itself, since `http.client` would take a good part of the cores that it shares with the server.
"""

import gzip
import select
import socket
import time
from collections.abc import Mapping
from http import HTTPStatus
from io import BufferedReader
from typing import NamedTuple
from urllib.parse import urlencode

from tests.support.servers import HOST, TIMEOUT

LONGEST_IDLE = 1
"""After this many seconds the server may be about to close a kept connection, so a new one is opened."""


class WrongAnswer(Exception):
    pass


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise WrongAnswer(f"{what}: expected {wanted!r}, but got {found!r}")


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str
    seconds: float


class Browser:
    """A request that does not get through raises `OSError`, and the next one connects anew."""

    def __init__(self, port: int, cookies: Mapping[str, str] | None = None) -> None:
        self.port = port
        self.cookies = dict(cookies or {})
        self._connection: tuple[socket.socket, BufferedReader] | None = None
        self._last_used = 0.0

    def get(self, path: str, *, htmx: bool = False) -> Answer:
        return self._request(f"GET {path}", htmx)

    def post(self, path: str, fields: Mapping[str, object], *, htmx: bool = False) -> Answer:
        body = urlencode({"csrfmiddlewaretoken": self.cookies.get("csrftoken", ""), **fields}, doseq=True)
        headers = (
            f"Origin: http://{HOST}:{self.port}\r\nContent-Length: {len(body)}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
        )
        return self._request(f"POST {path}", htmx, headers, body)

    def close(self) -> None:
        for end in self._connection or ():
            end.close()
        self._connection = None

    def _request(self, line: str, htmx: bool, headers: str = "", body: str = "") -> Answer:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers += "HX-Request: true\r\n" if htmx else ""
        request = (
            f"{line} HTTP/1.1\r\nHost: {HOST}:{self.port}\r\nAccept-Encoding: gzip\r\n"
            f"Accept-Language: cs\r\nCookie: {cookies}\r\n{headers}\r\n{body}"
        )
        try:
            return self._exchange(request.encode())
        except OSError:
            self.close()
            raise

    def _exchange(self, request: bytes) -> Answer:
        began = time.perf_counter()
        if not self._connection or began - self._last_used > LONGEST_IDLE or _hung_up(self._connection[0]):
            self.close()
            opened = socket.create_connection((HOST, self.port), TIMEOUT)
            self._connection = opened, opened.makefile("rb")
        connection, reader = self._connection
        connection.sendall(request)
        status = int(_line(reader).split()[1])
        headers = self._headers(reader)
        body = b"" if status == HTTPStatus.NO_CONTENT else _body(reader, headers)
        self._last_used = time.perf_counter()
        if headers.get("connection") == "close":
            self.close()
        if headers.get("content-encoding") == "gzip":
            body = gzip.decompress(body)
        return Answer(status, headers, body.decode(), self._last_used - began)

    def _headers(self, reader: BufferedReader) -> dict[str, str]:
        headers = {}
        while line := _line(reader):
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.strip().partition(";")[0].partition("=")
                self.cookies[cookie] = content
        return headers


def _hung_up(connection: socket.socket) -> bool:
    waiting = select.poll()  # `select` takes only the first 1,024 files, and a crowd opens more.
    waiting.register(connection, select.POLLIN)
    return bool(waiting.poll(0))


def _line(reader: BufferedReader) -> str:
    line = reader.readline()
    if not line.endswith(b"\n"):
        raise ConnectionResetError("The server hung up.")
    return line.decode("latin-1").rstrip()


def _body(reader: BufferedReader, headers: dict[str, str]) -> bytes:
    if headers.get("transfer-encoding") == "chunked":
        chunks = []
        while size := int(_line(reader), 16):
            chunks.append(reader.read(size + 2)[:size])
        _line(reader)
        return b"".join(chunks)
    length = int(headers["content-length"])
    body = reader.read(length)
    if len(body) < length:
        raise ConnectionResetError("The server hung up.")
    return body
