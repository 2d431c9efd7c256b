"""Writes millions of rows at once, on either database."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model

POSTGRES = connection.vendor == "postgresql"
PRIME = 2**31 - 1

# Each query gives, for one table, pairs of statements: one drops an index or a key, and one makes it again.
POSTGRES_INDEXES = """
    SELECT 'ALTER TABLE ' || conrelid::regclass || ' DROP CONSTRAINT ' || conname,
           'ALTER TABLE ' || conrelid::regclass || ' ADD CONSTRAINT ' || conname || ' '
               || pg_get_constraintdef(oid)
    FROM pg_constraint WHERE conrelid::regclass::text = %(table)s AND contype IN ('f', 'u')
    UNION ALL
    SELECT 'DROP INDEX ' || indexname, indexdef FROM pg_indexes
    WHERE tablename = %(table)s AND indexname NOT IN (SELECT conname FROM pg_constraint)
"""
SQLITE_INDEXES = """
    SELECT 'DROP INDEX ' || name, sql FROM sqlite_master
    WHERE type = 'index' AND tbl_name = %(table)s AND sql IS NOT NULL
"""


def run(sql: str, parameters: Any = None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []


def scratch_table(name: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    run(f"CREATE TEMPORARY TABLE {name} ({', '.join(columns)})")
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {name} VALUES ({', '.join(['%s'] * len(columns))})", list(rows))
    if POSTGRES:
        run(f"ANALYZE {name}")


def insert(model: type[Model], source: str, **columns: str) -> None:
    """Inserts a row for each row of the SQL `source`. Each keyword gives a column's SQL expression.

    The other columns get their defaults.
    """
    defaults = {
        str(field.column): field.get_db_prep_save(field.get_default(), connection)
        for field in model._meta.concrete_fields
        if field.column not in columns and not field.primary_key
    }
    values = ", ".join([*(sql.replace("%", "%%") for sql in columns.values()), *["%s"] * len(defaults)])
    names = ", ".join([*columns, *defaults])
    sql = f"INSERT INTO {model._meta.db_table} ({names}) SELECT {values} FROM {source.replace('%', '%%')}"
    run(sql, list(defaults.values()))


@contextmanager
def loading(*models: type[Model]) -> Iterator[None]:
    """Drops the tables' indexes while rows are inserted and builds them afterwards, which is much quicker."""
    if POSTGRES:
        for setting in ("work_mem = '256MB'", "maintenance_work_mem = '512MB'", "jit = off"):
            run(f"SET {setting}")
    else:
        run("PRAGMA cache_size = -500000")
    with transaction.atomic():
        query = POSTGRES_INDEXES if POSTGRES else SQLITE_INDEXES
        indexes = [pair for model in models for pair in run(query, {"table": model._meta.db_table})]
        for drop, _make in indexes:
            run(drop)
        yield
        for _drop, make in indexes:
            run(make)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            run(statement)


def finish_seeding() -> None:
    """Does the upkeep that a long-running database would have done by itself.

    SQLite is only checkpointed, because it gathers no statistics unless the site asks for them.
    """
    for statement in ["VACUUM ANALYZE", "CHECKPOINT"] if POSTGRES else ["PRAGMA wal_checkpoint(TRUNCATE)"]:
        run(statement)


def scattered(number: str, salt: int) -> str:
    """Returns SQL for a number that looks random, but is the same in every run and on both databases."""
    return f"(({number} + {salt}) * ({number} + {salt}) % {PRIME} * {salt} % {PRIME})"


def unique_text(number: str, length: int) -> str:
    """Returns SQL for a text that differs for every number and is in no order, like a random id."""
    shuffled = f"CAST({number} AS bigint) * 1103515245 % {PRIME}"
    return f"SUBSTR(CAST({shuffled} AS text) || '{'x' * length}', 1, {length})"


def moment(seconds: str) -> str:
    """Returns SQL that turns seconds since 1970 into a timestamp."""
    return f"to_timestamp({seconds})" if POSTGRES else f"datetime({seconds}, 'unixepoch')"


def json_without_nulls(values: dict[str, str]) -> str:
    pairs = ", ".join(f"'{key}', {value}" for key, value in values.items())
    if POSTGRES:
        return f"jsonb_strip_nulls(jsonb_build_object({pairs}))"
    return f"json_patch('{{}}', json_object({pairs}))"
