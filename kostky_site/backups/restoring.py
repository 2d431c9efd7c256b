"""Loads a backup into an empty site, in one transaction: whatever stops it, nothing is left behind."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Never

import psycopg
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connection, connections, transaction
from django.utils import timezone
from tqdm import tqdm

from kostky_site.backups import archive, schema
from kostky_site.hosting.locks import schema_lock

BAD_CONTENT = (LookupError, TypeError, ValueError, OverflowError, FieldDoesNotExist, ValidationError)
BAD_ROWS = (DataError, IntegrityError, psycopg.DataError, psycopg.IntegrityError)
USE_ANOTHER = "Point KOSTKY_DATA_DIR or DATABASE_URL at an empty one."


def restore(path: Path, *, progress: bool, is_move: bool = False) -> int:
    """Loads the rows into the tables of their own release, migrates on, and returns their number."""
    header, lines = archive.read(path)
    try:
        with schema_lock(), connection.constraint_checks_disabled(), transaction.atomic():
            _refuse_a_site_in_use()
            migrations = [(app, name) for app, name in header["migrations"]]
            tables = _make_empty_tables(migrations)
            with tqdm(total=header["rows"], unit="row", mininterval=1, disable=not progress) as bar:
                loaded = 0
                for heading in lines:  # Each table takes its own rows from the same iterator.
                    loaded += _load_table(tables[heading["model"]], heading, lines, bar)
            if loaded != header["rows"]:
                raise archive.damaged(path)
            _finish_tables(tables)
            if not is_move:
                _guard_open_secrets(tables)
    except (*BAD_CONTENT, *BAD_ROWS) as error:
        raise archive.damaged(path) from error
    call_command("migrate", verbosity=0, no_backup=True)  # The file itself is the way back.
    return loaded


def _refuse_a_site_in_use() -> None:
    for model in schema.tables_of_people():
        _on_postgresql(f"LOCK TABLE {model._meta.db_table} IN SHARE MODE")
        if model._base_manager.exists():
            raise archive.BackupError(f"This site already has a {model._meta.model_name}. {USE_ANOTHER}")


def _make_empty_tables(migrations: schema.Migrations) -> schema.Tables:
    tables = schema.tables_after(migrations)
    _on_postgresql("SET CONSTRAINTS ALL IMMEDIATE")  # A table with checks pending cannot be altered.
    schema.rebuild(migrations)
    _on_postgresql("SET CONSTRAINTS ALL DEFERRED")
    # Migrations add rows, such as the Moderators group. The backup has its own, under other ids.
    for model in tables.values():
        connection.cursor().execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
    return tables


def _load_table(model: Any, heading: dict[str, Any], lines: Iterator[Any], bar: "tqdm[Never]") -> int:
    fields = [model._meta.get_field(name) for name in heading["columns"]]
    database = connections[DEFAULT_DB_ALIAS]

    def rows() -> Iterator[list[Any]]:
        for row in islice(lines, heading["rows"]):
            pairs = zip(fields, row, strict=True)
            yield [field.get_db_prep_save(field.to_python(value), database) for field, value in pairs]
            bar.update()

    _insert(model._meta.db_table, [field.column for field in fields], rows())
    return int(model._base_manager.count())


def _insert(table: str, columns: list[str], rows: Iterator[list[Any]]) -> None:
    quoted = connection.ops.quote_name
    column_list = ", ".join(quoted(column) for column in columns)
    target = f"{quoted(table)} ({column_list})"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            placeholders = ", ".join(["%s"] * len(columns))
            # Django's `executemany` would keep every row of an iterator in memory.
            while batch := list(islice(rows, 1000)):
                cursor.executemany(f"INSERT INTO {target} VALUES ({placeholders})", batch)
            return
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def _finish_tables(tables: schema.Tables) -> None:
    connection.check_constraints()
    for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
        connection.cursor().execute(statement)


def _guard_open_secrets(tables: schema.Tables) -> None:
    """Marks the games and rounds that were open, since they may have ended and shown their secret since."""
    tables["games.game"]._base_manager.filter(status="playing", mode="ranked").update(restored=True)
    if "games.deal" in tables:  # Release 1.0 had no rooms.
        rounds = tables["games.deal"]._base_manager.filter(number__isnull=False)
        rounds.filter(closes_at__gt=timezone.now()).update(secret=None)


def _on_postgresql(statement: str) -> None:
    if connection.vendor == "postgresql":
        connection.cursor().execute(statement)
