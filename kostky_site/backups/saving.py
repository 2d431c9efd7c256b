"""Copies a live site from one snapshot, without holding up a single move."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Never

from django.db import connection, transaction
from tqdm import tqdm

from kostky_site.backups import archive, schema

# These expire within hours, and would keep addresses and log-ins for as long as the backup.
LEFT_OUT = ("games.ratecounter", "games.devicelink", "sessions.", "axes.")


def save(path: Path, *, progress: bool) -> int:
    """Writes the backup, and gives the number of its rows."""
    with _snapshot():
        migrations = schema.applied()
        if not migrations:
            raise archive.BackupError("There is no site here. Check KOSTKY_DATA_DIR and DATABASE_URL.")
        tables = schema.tables_after(migrations)
        counts = {
            name: model._base_manager.count()
            for name, model in tables.items()
            if not name.startswith(LEFT_OUT)
        }
        total = sum(counts.values())
        header = {"kostky_backup": archive.FORMAT, "migrations": migrations, "rows": total}
        with (
            tqdm(total=total, unit="row", mininterval=1, disable=not progress) as bar,
            # If writing fails, the cursor must be closed while its connection is still open.
            closing(_lines(header, tables, counts, bar)) as lines,
        ):
            archive.write(path, lines)
    return total


def _lines(
    header: object, tables: schema.Tables, counts: dict[str, int], bar: "tqdm[Never]"
) -> Generator[object, None, None]:
    yield header
    for name, count in counts.items():
        model = tables[name]
        columns = [field.attname for field in model._meta.concrete_fields]
        yield {"model": name, "columns": columns, "rows": count}
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator():
            yield row
            bar.update()


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    connection.cursor().execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
    try:
        yield
    finally:
        connection.rollback()
