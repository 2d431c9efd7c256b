"""Copies a live site from one snapshot, without holding up a single move."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Never

from django.db import connection, transaction
from tqdm import tqdm

from games.domain import steps
from kostky_site.backups import archive, schema

# These expire within hours, and would keep addresses and log-ins for as long as the backup.
EXPIRING = ("games.ratecounter", "games.devicelink", "sessions.", "axes.")
LEFT_OUT = (*EXPIRING, "kostky_site.lastbackup")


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
        if not counts.get("games.player") and _is_worth_keeping(path):
            raise archive.BackupError(
                f"There is no player in {schema.database_name()}, so {path} was not replaced. "
                "Check KOSTKY_DATA_DIR and DATABASE_URL, or choose another name."
            )
        with tqdm(total=total, unit="row", mininterval=1, disable=not progress) as bar:
            archive.write(path, _lines(header, tables, counts, bar))
    return total


def _is_worth_keeping(path: Path) -> bool:
    """Whether there is a file that holds anything but a backup of a site with no player."""
    if not path.exists() or not path.stat().st_size:
        return False
    try:
        _header, lines = archive.read(path)
        headings = (line for line in lines if isinstance(line, dict))
        return any(heading["model"] == "games.player" and heading["rows"] for heading in headings)
    except archive.BackupError:
        return True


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
