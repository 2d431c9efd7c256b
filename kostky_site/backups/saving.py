"""Copies a live site from one snapshot, without holding up a single move."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Never

from django.db import connection, transaction
from tqdm import tqdm

from games.domain import steps
from kostky_site.backups import archive, ownership, schema

# These expire within hours, and would keep addresses and log-ins for as long as the backup.
EXPIRING = ("games.ratecounter", "games.devicelink", "sessions.", "axes.")
LEFT_OUT = (*EXPIRING, "kostky_site.lastbackup", "kostky_site.ownbackup")


def save(path: Path, *, progress: bool) -> int:
    """Writes the backup, and gives the number of its rows."""
    with _snapshot():
        migrations = schema.applied()
        if ("games", "0001_initial") not in migrations:
            raise archive.BackupError("There is no site here. Check KOSTKY_DATA_DIR and DATABASE_URL.")
        tables = schema.tables_after(migrations)
        counts = {
            name: model._base_manager.count()
            for name, model in tables.items()
            if not name.startswith(LEFT_OUT)
        }
        total = sum(counts.values())
        header = {"kostky_backup": archive.FORMAT, "migrations": migrations, "rows": total}
        if not ownership.may_replace(path, tables):
            raise archive.BackupError(
                f"{path} was not replaced: it has no player of {schema.database_name()}, "
                "and may be the backup of another site. "
                "Check KOSTKY_DATA_DIR and DATABASE_URL, or choose another name."
            )
        with tqdm(total=total, unit="row", mininterval=1, disable=not progress) as bar:
            archive.write(path, _lines(header, tables, counts, bar))
    return total


def _lines(
    header: object, tables: schema.Tables, counts: dict[str, int], bar: "tqdm[Never]"
) -> Iterator[object]:
    yield header
    for name, count in counts.items():
        model = tables[name]
        columns = [field.attname for field in model._meta.concrete_fields]
        yield {"model": name, "columns": columns, "rows": count}
        rows = model._base_manager.order_by(model._meta.pk.attname).values_list(*columns, named=True)
        for row in steps.in_pages(rows):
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
