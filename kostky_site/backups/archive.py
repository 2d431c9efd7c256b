"""The backup file: gzip around lines of JSON.

    {"kostky_backup": 1, "migrations": [["games", "0001_initial"], ...], "rows": 1234}
    {"model": "games.player", "columns": ["id", "tag", ...], "rows": 2}
    [1, "b7kq2x", ...]
    [2, "zr94mc", ...]
    {"model": ...

The counts and gzip's checksum give away a file that was cut or damaged. An unpacked file is read too.
"""

import gzip
import json
import os
import tempfile
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from django.utils.duration import duration_iso_string

FORMAT = 1
GZIP_MARK = b"\x1f\x8b"
LONGEST_LINE = 16 * 1024 * 1024


class BackupError(Exception):
    """Why a backup cannot be made or restored, as a sentence for the host."""


def write(path: Path, lines: Iterable[object]) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".partial")
    try:
        with os.fdopen(handle, "wb") as file:
            with gzip.open(file, "wt", compresslevel=3, encoding="ascii") as packed:
                packed.writelines(f"{encode(line)}\n" for line in lines)
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def read(path: Path) -> tuple[dict[str, Any], Iterator[Any]]:
    """The header, and the lines after it."""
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


def _lines(path: Path) -> Iterator[Any]:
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
    """In the form that the field's `to_python` reads. Django's own encoder would cut microseconds."""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return str(value)
