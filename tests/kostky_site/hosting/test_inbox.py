import pytest

from kostky_site.hosting.inbox import Inbox
from tests.support.raw_http import FORM, GET, HALF_SENT


def inbox_with(received):
    inbox = Inbox()
    inbox.received = received
    return inbox


@pytest.mark.parametrize("beginning", HALF_SENT)
def test_half_a_request_is_not_ready(beginning):
    assert not inbox_with(beginning).is_ready()


def test_requests_are_taken_one_at_a_time():
    post = FORM + b"Content-Length: 4\r\n\r\nbody"
    inbox = inbox_with(post + GET + b"GE")
    assert inbox.take_request() == post
    assert inbox.take_request() == GET
    assert not inbox.is_ready()


@pytest.mark.parametrize(
    ("path", "is_refused"), [(b"/games/", True), (b"/admin/", False), (b"/%61dmin/", False)]
)
def test_only_the_admin_waits_for_a_body_over_64_kib(path, is_refused):
    inbox = inbox_with(b"POST %s HTTP/1.1\r\nContent-Length: 65537\r\n\r\n" % path)
    assert inbox.will_be_refused() == is_refused


@pytest.mark.parametrize(("version", "expects"), [(b"1.1", True), (b"1.0", False)])
def test_100_continue_is_only_for_http_1_1(version, expects):
    inbox = inbox_with(b"POST / HTTP/%s\r\nExpect: 100-continue\r\nContent-Length: 4\r\n\r\n" % version)
    assert inbox.expects_continue() == expects


def test_a_body_that_looks_like_an_expectation_is_left_whole():
    body = b"\r\nExpect: 100-continue\r\n"
    request = FORM + b"Content-Length: %d\r\n\r\n" % len(body) + body
    assert inbox_with(request).take_request() == request
