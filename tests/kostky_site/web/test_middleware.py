import pytest
from django.db import OperationalError, connection
from django.urls import reverse

from tests.support.visitors import Visitor

FORM = "application/x-www-form-urlencoded"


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
    pages = [reverse(name) for name in ("home", "board", "me", "admin:index")]
    statuses = {**dict.fromkeys([*pages, staff.url, f"{staff.url}record.json"], 200), "/nowhere/": 404}
    for path, status in statuses.items():
        page = staff.get(path)
        assert page.status == status
        headers = page.response.headers
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["X-Frame-Options"] == "DENY"
        assert headers["Referrer-Policy"] == "same-origin"
        assert {"private", "no-store"} <= set(headers["Cache-Control"].split(", "))
