"""Counting SQL statements, to show that their number does not grow with the rows."""

from django.db import connection
from django.test.utils import CaptureQueriesContext


def count_queries(request, *arguments):
    """How many statements it takes to call `request`, which must give a page with the status 200."""
    with CaptureQueriesContext(connection) as queries:
        page = request(*arguments)
    assert page.status == 200
    return len(queries)
