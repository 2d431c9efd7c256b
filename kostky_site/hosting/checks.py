"""What `check --deploy` says about a set-up, in the terms of the environment variables."""

from typing import Any

from django.conf import settings
from django.core import checks


def site_is_on_https(**options: Any) -> list[checks.Warning]:
    if settings.HTTPS:
        return []
    hint = "Set it to the site's https:// address. That also turns on what the security warnings ask for."
    return [checks.Warning("KOSTKY_SITE_URL is not an https:// address.", hint, id="kostky.W001")]


def data_is_private(**options: Any) -> list[checks.Warning]:
    files = [settings.KOSTKY_DATA_DIR / name for name in ("secret_key", "kostky.sqlite3")]
    return [
        checks.Warning(f"Other users can open {path}.", f"Run: chmod 600 {path}", id="kostky.W002")
        for path in files
        if path.exists() and path.stat().st_mode & 0o077
    ]
