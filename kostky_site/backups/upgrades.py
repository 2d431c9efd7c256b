"""The copy that is saved before a database is migrated, so that the earlier release can go back to it."""

import filecmp
from datetime import UTC, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from kostky_site.backups import archive, saving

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
        saving.write_snapshot(draft, saving.site_id(), progress=progress)
        # A service manager repeats a failing start every few seconds, which must not fill the disk.
        for earlier in folder.glob(f"{stem}*.jsonl.gz"):
            if filecmp.cmp(earlier, draft, shallow=False):
                return earlier
        return draft.rename(archive.unused_name(path, "next") if path.exists() else path)


def remove_old_copies(folder: Path) -> None:
    archive.remove_older_than(KEPT_FOR, folder, PATTERN)
