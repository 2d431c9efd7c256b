"""How much a request may hold, and how long it may wait for the database."""

from contextvars import ContextVar
from typing import NamedTuple

# The request line and all the headers together.
HEAD_BYTES = 32 * 1024

# The seconds that the request under way waits for one answer of PostgreSQL. A command has no limit.
database_timeout: ContextVar[float | None] = ContextVar("database_timeout", default=None)


class Limits(NamedTuple):
    body_bytes: int
    database_seconds: float


PUBLIC = Limits(body_bytes=64 * 1024, database_seconds=4)
ADMIN = Limits(body_bytes=256 * 1024, database_seconds=25)


def limits_for(path: str) -> Limits:
    return ADMIN if path.startswith("/admin/") else PUBLIC


def body_fits(content_length: str, path: str) -> bool:
    """Takes the header's digits, and counts them first: `int` refuses a few thousand of them."""
    return len(content_length) < 10 and int(content_length) <= limits_for(path).body_bytes
