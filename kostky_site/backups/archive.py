"""The backup file: gzip around lines of JSON.

    {"kostky_backup": 1, "site": "9f0c...", "migrations": [["games", "0001_initial"], ...], "rows": 1234}
    {"model": "games.player", "columns": ["id", "tag", ...], "rows": 2}
    [1, "b7kq2x", ...]
    [2, "zr94mc", ...]
    {"model": ...

The counts and gzip's checksum give away a file that was cut or damaged. An unpacked file is read too.
Backups by release 3.0 and earlier have no `site`. A copy from before a migration also has
`upgrade_to`, which lists the last migrations of the release that saved it.
"""

import gzip
import json
import os
import tempfile
import time
import zlib
from base64 import b64encode
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, timedelta
from io import TextIOWrapper
from itertools import count
from pathlib import Path
from typing import Any

from django.utils.duration import duration_iso_string

FORMAT = 1
GZIP_MARK = b"\x1f\x8b"
LONGEST_LINE = 16 * 1024 * 1024
DRAFT_SUFFIX = ".partial"


class BackupError(Exception):
    """Why a backup cannot be made or restored, as a sentence for the host."""


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """Makes a hidden file that only its owner can read, and removes it afterwards unless it was renamed.

    A backup is written into it and then renamed, so it appears whole or not at all.
    """
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=DRAFT_SUFFIX)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def remove_abandoned_drafts(folder: Path) -> None:
    """Removes what killed backups have left. A draft that is still being written is never this old."""
    remove_older_than(timedelta(hours=1), folder, f".*.jsonl.gz.*{DRAFT_SUFFIX}")


def remove_older_than(age: timedelta, folder: Path, pattern: str) -> None:
    for path in folder.glob(pattern):
        with suppress(FileNotFoundError):  # Another process may be doing the same.
            if time.time() - path.stat().st_mtime > age.total_seconds():
                path.unlink()


def is_missing_or_empty(path: Path) -> bool:
    return not path.exists() or not path.stat().st_size


def unused_name(path: Path, label: str) -> Path:
    """Returns a free path beside this one, such as `site.older-1.jsonl.gz` for `site.jsonl.gz`."""
    stem, dot, suffixes = path.name.partition(".")
    names = (path.with_name(f"{stem}.{label}-{number}{dot}{suffixes}") for number in count(1))
    return next(name for name in names if not name.exists())


def write(path: Path, lines: Iterable[object]) -> None:
    """Writes the lines through to the disk. The same lines always give the same bytes."""
    encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
    with path.open("wb") as file:
        packed = gzip.GzipFile(filename="", fileobj=file, mode="wb", compresslevel=3, mtime=0)
        with TextIOWrapper(packed, encoding="ascii", newline="\n") as text:
            text.writelines(f"{encode(line)}\n" for line in lines)
        file.flush()
        os.fsync(file.fileno())


def read(path: Path) -> tuple[dict[str, Any], Generator[Any]]:
    """Returns the header, and the lines after it. The file stays open until those are read or closed."""
    lines = _lines(path)
    try:
        header = next(lines, None)
    except BackupError as error:
        if isinstance(error.__cause__, EOFError):  # It is gzip, but cut short. Anything else is foreign.
            raise
        header = None
    if not isinstance(header, dict) or "kostky_backup" not in header:
        raise BackupError(
            f"{path} is not a Kostky backup. Give the file that `backup` wrote, or unpack it as UTF-8."
        )
    if not isinstance(header["kostky_backup"], int):
        raise damaged(path)
    if header["kostky_backup"] != FORMAT:
        raise BackupError(f"{path} was made by a newer release. Upgrade Kostky first.")
    return header, lines


def site_of(path: Path) -> str | None:
    """Returns the id of the site that made the backup, or None if it is by a release that had no ids."""
    header, lines = read(path)
    with closing(lines):  # Windows can neither rename nor remove an open file.
        return header.get("site")


def _lines(path: Path) -> Generator[Any]:
    try:
        with path.open("rb") as file:
            unpacked = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP_MARK) else file
            while line := unpacked.readline(LONGEST_LINE):
                if line.strip():
                    yield json.loads(line)
    except (EOFError, ValueError, RecursionError, gzip.BadGzipFile, zlib.error) as error:
        raise damaged(path) from error


def damaged(path: Path) -> BackupError:
    return BackupError(f"{path} is cut short or damaged.")


def _as_text(value: object) -> str:
    """Returns the text that the field's `to_python` reads. Django's own encoder would cut microseconds."""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return str(value)
