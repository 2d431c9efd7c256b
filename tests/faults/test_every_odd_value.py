"""Random mixes rarely get past a view's first check. Here one value is odd, and all the rest is in order."""

from contextlib import contextmanager
from itertools import product
from unittest.mock import patch

import pytest
from django.http import QueryDict

from tests.support.probing import COOKIES, HEADERS, ODD, PARAMETER, ROUTES, Prober


@contextmanager
def noting_fields():
    names = set()

    def noting(method):
        def read_field(data, name, *args, **options):
            names.add(name)
            return method(data, name, *args, **options)

        return read_field

    with patch.multiple(QueryDict, get=noting(QueryDict.get), getlist=noting(QueryDict.getlist)):
        yield names


def requests_for(prober):
    path, usual = prober.path(), prober.usual
    with noting_fields() as queried:
        prober.send("GET", path, prober.query)
    with noting_fields() as posted:
        prober.send("POST", path, body=usual)
    if prober.route.startswith("/admin/"):  # Its lists take any filter that they link to.
        queried |= {name for name in prober.fields_on_page if "__" in name}
    for name, value in product(sorted(queried), ODD):
        yield {"method": "GET", "path": path, "query": prober.query | {name: value}}
    for name, value in product(sorted(posted - queried - {"csrfmiddlewaretoken"}), ODD):
        yield {"method": "POST", "path": path, "body": usual | {name: value}}
    for value in ODD if PARAMETER.search(prober.route) else ():
        yield {"method": "GET", "path": prober.path(lambda _real, value=value: value)}
    if prober.route in ("/", "/language/", "/admin/login/"):
        for method, value in product(["GET", "POST"], ODD):
            request = {"method": method, "path": path, "body": usual}
            yield from (request | {"headers": [(name, value)]} for name in HEADERS)
            yield from (request | {"cookies": [(name, value)]} for name in COOKIES)


@pytest.mark.parametrize("route", ROUTES)
def test_no_single_odd_value_gives_a_500(db, settings, route):
    settings.KOSTKY_PROXY_COUNT = 1
    prober, failures = Prober(route), []
    for request in requests_for(prober):
        try:
            prober.send(**request)
        except Exception as error:
            sent = {key: value for key, value in request.items() if key != "body"}
            changed = dict(request.get("body", {}).items() - prober.usual.items())
            failures.append(f"{error!r:.80} from {sent!r:.150} {changed!r:.50}")
    assert not failures, "\n".join(failures)
