"""Keeps one backup of each of the last seven days on which it was asked to."""

from datetime import UTC
from pathlib import Path

from django.utils import timezone

from kostky_site.backups import archive, saving

KEPT = 7
PATTERN = "daily-????-??-??.jsonl.gz"


def todays_path(folder: Path) -> Path:
    return folder / f"daily-{timezone.now().astimezone(UTC):%Y-%m-%d}.jsonl.gz"


def keep(folder: Path, *, progress: bool) -> saving.Saved | None:
    """Writes today's backup if it is missing, and then removes all but this site's newest seven.

    Returns None if today's was there already. Raises `BackupError` if that file is another site's.
    """
    site = saving.site_id()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    archive.remove_abandoned_drafts(folder)
    today = todays_path(folder)
    saved = None if _is_backup_of(site, today) else saving.save(today, progress=progress)
    # Without an id, nothing shows that the other backups are this site's.
    if site:
        others = [path for path in folder.glob(PATTERN) if path != today and _is_backup_of(site, path)]
        for path in sorted(others, reverse=True)[KEPT - 1 :]:
            path.unlink(missing_ok=True)
    return saved


def _is_backup_of(site: str | None, path: Path) -> bool:
    try:
        return archive.site_of(path) == site
    except (archive.BackupError, OSError):
        return False
