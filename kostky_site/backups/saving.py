"""Copies a live site from one snapshot, without holding up a single move."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Never

from django.db import connection, transaction
from tqdm import tqdm

from games.domain import steps
from kostky_site.backups import archive, schema
from kostky_site.models import ONLY_ID

# These expire within hours, and would keep addresses and log-ins for as long as the backup.
EXPIRING = ("games.ratecounter", "games.devicelink", "sessions.", "axes.")
LEFT_OUT = (*EXPIRING, "kostky_site.lastbackup")


class Saved(NamedTuple):
    path: Path
    rows: int
    set_aside: Path | None
    """The new name of an earlier release's backup that was at this path."""


def save(path: Path, *, progress: bool) -> Saved:
    """Writes a backup to the path. The only file that it overwrites is an empty one or this site's backup."""
    site = site_id()
    is_older = holds_older_backup(path, site)
    with archive.draft_beside(path) as draft:
        rows = write_snapshot(draft, {"site": site}, progress=progress)
        set_aside = path.rename(archive.unused_name(path, "older")) if is_older else None
        draft.replace(path)
    return Saved(path, rows, set_aside)


def site_id() -> str | None:
    """Returns the site's id, or None if its database has not been migrated since release 3.0."""
    model = schema.tables_after(schema.applied()).get("kostky_site.identity")
    # The row is missing only after Django's `flush`, which makes this a new site.
    return str(model._base_manager.get_or_create(pk=ONLY_ID)[0].site_id) if model else None


def holds_older_backup(path: Path, site: str | None) -> bool:
    """Says whether the file is a backup with no id. Raises `BackupError` if it is someone else's file."""
    if archive.is_missing_or_empty(path):
        return False
    try:
        owner = archive.site_of(path)
    except archive.BackupError:
        raise archive.BackupError(
            f"{path} was not replaced, because it is not a backup that this release can read. "
            "Choose another name, or move the file away."
        ) from None
    if owner not in (None, site):
        raise archive.BackupError(
            f"{path} was not replaced, because it is the backup of another site than the one in "
            f"{schema.database_name()}. Check KOSTKY_DATA_DIR and DATABASE_URL, or move the file away."
        )
    return owner is None


def write_snapshot(path: Path, labels: dict[str, object], *, progress: bool) -> int:
    """Writes all that the site stores now, with the labels in the header, and returns the number of rows."""
    with _snapshot():
        migrations = schema.applied()
        tables = schema.tables_after(migrations)
        counts = {
            name: tables[name]._base_manager.count()
            for name in sorted(tables)
            if not name.startswith(LEFT_OUT)
        }
        total = sum(counts.values())
        header = {"kostky_backup": archive.FORMAT, **labels, "migrations": migrations, "rows": total}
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
