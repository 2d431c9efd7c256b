"""Does a big job in short steps, so that no player's move waits long for it and memory does not grow."""

import time
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Q, QuerySet

from games.domain import checkpoints

Item = TypeVar("Item")

BATCH_SIZE = 100
PAGE_SIZE = 2000
# SQLite keeps no queue of writers. One that has to wait tries again every 0.1 s, so a job must pause for
# longer than that between its transactions, or it would never let the other in.
PAUSE_SECONDS = 0.12


def batches(items: Iterable[Item], size: int | None = None) -> Iterator[list[Item]]:
    """Yields the items in batches, and pauses between two so that other writers get their turn.

    Give each batch a transaction of its own.
    """
    size = size or BATCH_SIZE
    remaining = iter(items)
    batch = list(islice(remaining, size))
    while batch:
        yield batch
        batch = list(islice(remaining, size))
        if batch:
            give_way()


def give_way() -> None:
    """Pauses on SQLite, to let in the writers who have waited for the transaction that has just ended."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        checkpoints.keep_the_log_short()
        time.sleep(PAUSE_SECONDS)


def pages(rows: QuerySet[Any, Item], size: int = PAGE_SIZE) -> Iterator[list[Item]]:
    """Yields the rows a page at a time, with one query for each page.

    Use it instead of `iterator()`, whose cursor a connection pooler would lose. The rows must be ordered by
    attributes that are never null, and the last of those must be unique.
    """
    order = [str(name) for name in rows.query.order_by]
    page = list(rows[:size])
    while page:
        yield page
        page = list(rows.filter(_after(page[-1], order))[:size]) if len(page) == size else []


def in_pages(rows: QuerySet[Any, Item], size: int = PAGE_SIZE) -> Iterator[Item]:
    """Yields the rows one by one, and reads them as `pages` does."""
    return chain.from_iterable(pages(rows, size))


def _after(row: object, order: list[str]) -> Q:
    """Returns the condition for the rows that come after this one in that order."""
    name = order[0].removeprefix("-")
    value = getattr(row, name)
    lookup = "lt" if order[0].startswith("-") else "gt"
    later = Q((f"{name}__{lookup}", value))
    if len(order) == 1:
        return later
    return later | Q((name, value)) & _after(row, order[1:])
