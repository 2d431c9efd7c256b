"""Doing a big job in short transactions, so that nobody's move waits long for it."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db import connection

Item = TypeVar("Item")

STEP_SECONDS = 0.2
# SQLite keeps no queue of writers: one that waits tries again every 0.1 s. So a job that committed and
# began again at once would never let it in.
PAUSE_SECONDS = 0.12
FIRST_SIZE = 50
SMALLEST_SIZE = 10
LARGEST_SIZE = 500
FEWEST_GAMES = 100
"""A step that changes the boards has a fixed cost, so one with fewer games would hardly be shorter."""


def batches(
    items: Iterable[Item], first_size: int = FIRST_SIZE, *, at_least: int = 1
) -> Iterator[list[Item]]:
    """The items in batches, sized so that the work on each takes about STEP_SECONDS.

    Give each batch a transaction of its own. Between two, other writers get their turn.
    """
    remaining = iter(items)
    size = max(at_least, first_size)
    batch = list(islice(remaining, size))
    while batch:
        began = time.monotonic()
        yield batch
        size = max(at_least, _next_size(size, time.monotonic() - began))
        batch = list(islice(remaining, size))
        if batch:
            give_way()


def give_way() -> None:
    """Lets in the writers who have waited for the transaction that has just ended."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(PAUSE_SECONDS)


def _next_size(size: int, seconds: float) -> int:
    growth = 2 if seconds < STEP_SECONDS / 2 else STEP_SECONDS / seconds
    return max(SMALLEST_SIZE, min(LARGEST_SIZE, int(size * growth)))
