"""No odd value makes any route answer with a 500.

Each request has one thing wrong with it and all the rest in order, so that it gets past a view's first check.
"""

from contextlib import contextmanager
from itertools import product
from random import Random
from unittest.mock import patch

import pytest
from django.http import QueryDict

from games.web.players import cookies
from games.web.trainer import keeping
from tests.support.probing import COOKIES, HEADERS, ODD, PARAMETER, ROUTES, Prober

ODD_METHODS = ["HEAD", "PUT", "DELETE", "OPTIONS", "TRACE", "BREW"]
HARD_TO_REACH = ("/rooms/", "/join/", "/compare/", "/train/", "/games/<slug:slug>/news/", "/me/races/")
HTMX = [("HX_REQUEST", "true")]
OWN_COOKIES = {"/me/link/": [cookies.KEY_COOKIE, cookies.LINK_COOKIE], "/train/": [keeping.COOKIE]}
SAMPLE_SIZE = 15


@pytest.fixture
def prober(db, settings, route):
    settings.KOSTKY_PROXY_COUNT = 1
    return Prober(route)


@contextmanager
def noting_fields():
    """Collects the names of the fields that the site reads meanwhile."""
    names = set()

    def noting(method):
        def read_field(data, name, *args, **options):
            names.add(name)
            return method(data, name, *args, **options)

        return read_field

    with patch.multiple(QueryDict, get=noting(QueryDict.get), getlist=noting(QueryDict.getlist)):
        yield names


def spoiled(fields, name):
    """Yields the fields with that one left out, then repeated, and then with each odd value."""
    others = [(other, value) for other, value in fields.items() if other != name]
    yield others
    yield [*others, (name, fields.get(name, "1")), (name, "2")]
    yield from ([*others, (name, value)] for value in ODD)


def requests_for(prober):
    path, usual = prober.path(), prober.usual
    with noting_fields() as queried:
        prober.send("GET", path, prober.query)
    with noting_fields() as polled:
        prober.send("GET", path, prober.query, headers=HTMX)
    with noting_fields() as posted:
        prober.send("POST", path, body=usual)
    if prober.route.startswith("/admin/"):  # Its lists take any filter that they link to.
        queried |= {name for name in prober.fields_on_page if "__" in name}
    for name in sorted(queried):
        yield from ({"method": "GET", "path": path, "query": query} for query in spoiled(prober.query, name))
    for name in sorted(polled - queried):
        poll = {"method": "GET", "path": path, "headers": HTMX}
        yield from (poll | {"query": query} for query in spoiled(prober.query, name))
    for name in sorted(posted - queried - {"csrfmiddlewaretoken"}):
        yield from ({"method": "POST", "path": path, "body": body} for body in spoiled(usual, name))
    yield from ({"method": method, "path": path} for method in ["POST", *ODD_METHODS])
    for value in ODD if PARAMETER.search(prober.route) else ():
        yield {"method": "GET", "path": prober.path(lambda _real, value=value: value)}
    for other_path in prober.other_paths():
        yield {"method": "GET", "path": other_path, "query": prober.query}
        yield {"method": "POST", "path": other_path, "body": usual}
    if prober.route in ("/", "/language/", "/admin/login/"):
        for method, value in product(["GET", "POST"], ODD):
            request = {"method": method, "path": path, "body": usual}
            yield from (request | {"headers": [(name, value)]} for name in HEADERS)
            yield from (request | {"cookies": [(name, value)]} for name in COOKIES)
    for name, value in product(OWN_COOKIES.get(prober.route, []), ODD):
        yield {"method": "GET", "path": path, "cookies": [(name, value)]}


def assert_none_fails(prober, requests):
    failures = []
    for request in requests:
        try:
            prober.send(**request)
        except Exception as error:
            sent = {key: value for key, value in request.items() if key != "body"}
            changed = dict(request.get("body", {})).items() - prober.usual.items()
            failures.append(f"{error!r:.80} from {sent!r:.150} {changed!r:.50}")
    assert not failures, "\n".join(failures)


@pytest.mark.parametrize("route", ROUTES)
def test_the_whole_sweep_gives_no_500(prober):
    assert_none_fails(prober, requests_for(prober))


@pytest.mark.parametrize("route", ROUTES)
def test_a_sample_gives_no_500(prober):
    """The whole sweep of every route on both databases would take CI too long."""
    requests = list(requests_for(prober))
    assert_none_fails(prober, Random(prober.route).sample(requests, min(len(requests), SAMPLE_SIZE)))


@pytest.mark.parametrize("route", [route for route in ROUTES if route.startswith(HARD_TO_REACH)])
def test_the_usual_values_get_past_a_routes_checks_so_that_the_odd_ones_reach_its_code(prober):
    """With htmx's header a poll is answered too, and a redirect has the status 200."""
    prober.send("GET", prober.path(), prober.query, headers=HTMX)
    if prober.last_status == 405:
        prober.send("POST", prober.path(), body=prober.usual)
        assert prober.last_status == 302
    else:
        assert prober.last_status == 200
