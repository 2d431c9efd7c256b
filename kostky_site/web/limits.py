"""How much a request may hold."""

HEAD_BYTES = 32 * 1024  # The request line and all the headers together.
BODY_BYTES = 64 * 1024
ADMIN_BODY_BYTES = 256 * 1024


def body_fits(content_length: str, path: str) -> bool:
    """Takes the header's digits, and counts them first: `int` refuses a few thousand of them."""
    limit = ADMIN_BODY_BYTES if path.startswith("/admin/") else BODY_BYTES
    return len(content_length) < 10 and int(content_length) <= limit
