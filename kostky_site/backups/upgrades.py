"""The copy that is saved before a database is migrated, so that the earlier release can go back to it."""

import filecmp
from contextlib import closing, suppress
from datetime import UTC, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from kostky_site.backups import archive, saving, schema

KEPT_FOR = timedelta(days=30)
PATTERN = "before-migration-????-??-??*.jsonl.gz"


def default_folder() -> Path:
    """Returns `backups/` in the data folder."""
    return Path(settings.KOSTKY_DATA_DIR, "backups")


def save_copy(*, progress: bool) -> Path:
    """Saves the database as it is now, under a name that no earlier copy has, and returns that path."""
    folder = default_folder()
    folder.mkdir(mode=0o700, exist_ok=True)
    stem = f"before-migration-{timezone.now().astimezone(UTC):%Y-%m-%d}"
    path = folder / f"{stem}.jsonl.gz"
    with archive.draft_beside(path) as draft:
        labels: dict[str, object] = {"site": saving.site_id(), "upgrade_to": schema.latest()}
        saving.write_snapshot(draft, labels, progress=progress)
        # A service manager repeats a failing start every few seconds, which must not fill the disk.
        for earlier in folder.glob(f"{stem}*.jsonl.gz"):
            if filecmp.cmp(earlier, draft, shallow=False):
                return earlier
        return draft.rename(archive.unused_name(path, "next") if path.exists() else path)


def copy_to_go_back_to(just_saved: Path) -> Path:
    """Returns the copy that the earlier release can restore.

    After an interrupted upgrade the database is half migrated, and so is the copy that was just saved. The
    right one is then the copy from before this upgrade's first migration: the newest, if there are several.
    """
    release = schema.latest()
    migration_counts = {}
    for path in just_saved.parent.glob(PATTERN):
        with suppress(archive.BackupError, OSError):
            header, lines = archive.read(path)
            with closing(lines):
                if header.get("upgrade_to") == release:
                    migration_counts[path] = len(header["migrations"])
    fewest = min(migration_counts.values())
    if fewest == migration_counts[just_saved]:
        return just_saved
    first_copies = [path for path, count in migration_counts.items() if count == fewest]
    return max(first_copies, key=lambda path: path.stat().st_mtime)


def remove_old_copies(folder: Path) -> None:
    archive.remove_older_than(KEPT_FOR, folder, PATTERN)
