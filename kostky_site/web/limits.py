"""How much a request may hold, and how long it may wait for the database."""

from typing import NamedTuple


class Limits(NamedTuple):
    body_bytes: int
    database_seconds: float


PUBLIC = Limits(body_bytes=64 * 1024, database_seconds=4)
ADMIN = Limits(body_bytes=256 * 1024, database_seconds=25)


def limits_for(path: str) -> Limits:
    return ADMIN if path.startswith("/admin/") else PUBLIC
