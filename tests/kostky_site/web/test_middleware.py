import pytest
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.test import RequestFactory

from kostky_site.web.middleware import forwarded
from tests.support.visitors import Visitor

PEER = "127.0.0.1"
FORM = "application/x-www-form-urlencoded"


def seen_behind_proxies(**headers):
    request = RequestFactory().get("/", **headers)
    forwarded(lambda request: HttpResponse())(request)
    return request


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "192.0.2.1", PEER),
        (1, "192.0.2.1", "192.0.2.1"),
        (1, "192.0.2.66, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.66, 2001:db8::1, 192.0.2.2", "2001:db8::1"),
        (2, "192.0.2.66", PEER),
        (1, "nonsense", PEER),
        (1, "", PEER),
    ],
)
def test_only_what_the_trusted_proxies_wrote_is_the_clients_address(settings, proxies, header, address):
    settings.KOSTKY_PROXY_COUNT = proxies
    assert seen_behind_proxies(HTTP_X_FORWARDED_FOR=header).META["REMOTE_ADDR"] == address


@pytest.mark.parametrize(
    ("https_site", "proxies", "header", "scheme"),
    [
        (False, 0, "https", "http"),
        (False, 1, "https", "https"),
        (True, 0, "http", "https"),
        (True, 1, "", "https"),
        (True, 1, "https, http", "http"),
        (True, 2, "https, http", "https"),
        (True, 2, "https", "https"),
    ],
)
def test_the_scheme_is_the_sites_unless_a_trusted_proxy_says(settings, https_site, proxies, header, scheme):
    settings.HTTPS = https_site
    settings.KOSTKY_PROXY_COUNT = proxies
    assert seen_behind_proxies(HTTP_X_FORWARDED_PROTO=header).scheme == scheme


def test_an_unknown_host_is_told_which_variable_to_set_but_may_ask_for_health(visitor):
    page = visitor.get("/", headers={"Host": "192.168.1.5:8000"})
    assert page.status == 400
    assert "KOSTKY_SITE_URL" in page.alert
    assert visitor.get("/healthz", headers={"Host": "192.168.1.5:8000"}).status == 200


@pytest.mark.parametrize(
    ("path", "size", "status"),
    [
        ("/games/", 65536, 200),
        ("/games/", 65537, 413),
        ("/admin/login/", 65537, 200),
        ("/admin/", 300_000, 413),
    ],
)
def test_a_body_may_hold_64_kib_and_more_in_the_admin(visitor, path, size, status):
    body = "nickname=Eva&padding=".ljust(size, "x")
    assert visitor.post(path, body, content_type=FORM).status == status


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (RuntimeError, 500)])
def test_a_failing_database_gives_a_page_that_does_not_need_it(db, error, status):
    visitor = Visitor(raise_request_exception=False)
    visitor.start()

    def fail(*_query):
        raise error

    with connection.execute_wrapper(fail):
        page = visitor.roll()
        assert page.status == status
        assert page.alert
        assert visitor.get("/healthz").status == status


def test_pages_allow_no_inline_script_no_framing_and_no_shared_cache(staff):
    staff.start()
    for path in ("/", staff.url, f"{staff.url}record.json", "/scores/", "/me/", "/admin/", "/nowhere/"):
        headers = staff.get(path).response.headers
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["X-Frame-Options"] == "DENY"
        assert headers["Referrer-Policy"] == "same-origin"
        assert {"private", "no-store"} <= set(headers["Cache-Control"].split(", "))
