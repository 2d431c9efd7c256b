"""What a client has sent so far, and where its next request ends. Gunicorn does the real parsing."""

import re
from urllib.parse import unquote

from kostky_site.web.limits import HEAD_BYTES, body_fits

END_OF_HEAD = b"\r\n\r\n"
CONTENT_LENGTH = re.compile(rb"\r\ncontent-length:[ \t]*(\d+)", re.IGNORECASE)
EXPECT_CONTINUE = re.compile(rb"\r\nexpect:[ \t]*100-continue[ \t]*(?=\r\n)", re.IGNORECASE)


def head_of(received: bytes) -> bytes:
    """The request line and the headers. It is empty until their end has come within the limit."""
    end = received.find(END_OF_HEAD, 0, HEAD_BYTES)
    return received[: end + len(END_OF_HEAD)] if end >= 0 else b""


class Inbox:
    def __init__(self) -> None:
        self.received = b""

    def is_ready(self) -> bool:
        """Whether the next request can be answered: it is whole, or it will be refused anyway."""
        size = self._request_size()
        return size is None or len(self.received) >= size

    def will_be_refused(self) -> bool:
        return self._request_size() is None

    def expects_continue(self) -> bool:
        """Whether the client holds its body back until it is told "100 Continue"."""
        head = head_of(self.received)
        request_line = head.partition(b"\r\n")[0]
        return request_line.endswith(b"HTTP/1.1") and bool(EXPECT_CONTINUE.search(head))

    def take_request(self) -> bytes:
        """Removes the next request. Of one that will be refused, it gives all that has come."""
        request = self.received[: self._request_size()]
        self.received = self.received[len(request) :]
        # The wait for the body is over. With this header, gunicorn would still ask the client for it.
        head = head_of(request)
        return EXPECT_CONTINUE.sub(b"", head) + request[len(head) :]

    def _request_size(self) -> int | None:
        """How many bytes to wait for, or None if the request will be refused."""
        head = head_of(self.received)
        if not head:
            return HEAD_BYTES if len(self.received) < HEAD_BYTES else None
        if b"\r\ntransfer-encoding:" in head.lower():
            return None
        header = CONTENT_LENGTH.search(head)
        if not header:
            return len(head)
        length = header[1].decode()
        path = unquote(head.partition(b" ")[2][:32])  # Its beginning tells which limit applies.
        return len(head) + int(length) if body_fits(length, path) else None
