"""Prevents this fault: a backup that is interrupted leaves a partial file."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

PRIVATE = 0o600


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the path's place once it is whole, and that only its owner can read."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        nameless = _open_nameless(path.parent)
        handle = nameless or os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, PRIVATE)
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
            if nameless:
                # Only when it is given a descriptor does Python follow the link in /proc.
                os.link(f"/proc/self/fd/{handle}", draft, src_dir_fd=handle)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _open_nameless(folder: Path) -> int | None:
    """Such a file vanishes even with a process that is killed. Only Linux has them, and not on every disk."""
    if hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            return os.open(folder, os.O_WRONLY | os.O_TMPFILE, PRIVATE)
    return None
