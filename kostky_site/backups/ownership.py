"""Whose a backup is, so that a wrong data folder never replaces the real site's.

A backup is this site's if they have a player in common. Every player in it may have deleted their data since,
so the site also notes the backups that it writes or is restored from.
"""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path

from games.models import Player
from kostky_site.backups import archive, schema
from kostky_site.models import OwnBackup

PLAYERS_AT_ONCE = 500


def note_as_own() -> None:
    """Call it when a backup has just been written or restored."""
    created_at = Player.objects.order_by("pk").values_list("created_at", flat=True).first()
    if created_at:
        OwnBackup.objects.get_or_create(oldest_player_at=created_at)


def may_replace(path: Path, tables: schema.Tables) -> bool:
    if not path.exists() or not path.stat().st_size:
        return True
    try:
        return _is_own_or_empty(path, tables)
    except (archive.BackupError, LookupError, ValueError):
        # It is no backup, or a damaged one. Only a site with no player has nothing better to put there.
        return bool(tables["games.player"]._base_manager.exists())


def _is_own_or_empty(path: Path, tables: schema.Tables) -> bool:
    saved = _players_in(path)
    batch = dict(islice(saved, PLAYERS_AT_ONCE))
    if not batch:
        return True
    notes = tables.get("kostky_site.ownbackup")  # A database that is not migrated yet has none.
    if notes and notes._base_manager.filter(oldest_player_at=next(iter(batch.values()))).exists():
        return True
    while batch:
        present = tables["games.player"]._base_manager.filter(tag__in=batch).values_list("tag", "created_at")
        if any(batch[tag] == created_at for tag, created_at in present):
            return True
        batch = dict(islice(saved, PLAYERS_AT_ONCE))
    return False


def _players_in(path: Path) -> Iterator[tuple[str, datetime]]:
    """The tag of each, and when they were made. The oldest comes first."""
    _header, lines = archive.read(path)
    for heading in lines:
        if isinstance(heading, dict) and heading["model"] == "games.player":
            for row in islice(lines, heading["rows"]):
                player = dict(zip(heading["columns"], row, strict=True))
                yield player["tag"], datetime.fromisoformat(player["created_at"])
            return
