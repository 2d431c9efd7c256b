"""Adds to many counters in one statement. Django's own upsert can only overwrite a value."""

from collections.abc import Mapping, Sequence
from itertools import chain

from django.db import connection, models

BATCH = 300


def add_counts(
    model: type[models.Model], key: Sequence[str], amounts: Mapping[tuple[str | int, ...], int]
) -> None:
    """Adds each amount to the `count` of the row with that key, and makes the rows that are missing."""
    table, columns = model._meta.db_table, ", ".join(key)
    # Everyone takes the rows in the same order, so two transactions cannot deadlock on them.
    rows = sorted((*values, amount) for values, amount in amounts.items() if amount)
    placeholders = f"({', '.join(['%s'] * (len(key) + 1))})"
    with connection.cursor() as cursor:
        for start in range(0, len(rows), BATCH):
            batch = rows[start : start + BATCH]
            cursor.execute(
                f"INSERT INTO {table} ({columns}, count) VALUES {', '.join([placeholders] * len(batch))} "
                f"ON CONFLICT ({columns}) DO UPDATE SET count = {table}.count + excluded.count",
                list(chain.from_iterable(batch)),
            )
