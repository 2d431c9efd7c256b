"""Collecting the static files, and naming them before and after."""

import shutil
from typing import Any

from django.conf import settings
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# No page loads these, and compressing them would slow every start.
UNUSED = ["*-4.js", "*-4.min.js", "hx-*", "htmx-2.js", "select2", "xregexp.js", "jquery.js"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Prevents this fault: where `serve` never ran, as under another WSGI server, every page gives 500.

    Files have their hashed names once they are collected, and their plain names until then.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.known_urls: dict[str, str] = {}

    def url(self, name: str, force: bool = False) -> str:
        """A page names a dozen files, and a hashed name stays the same while the server runs."""
        if force or settings.DEBUG or not self.hashed_files:
            return str(super().url(name, force))
        if name not in self.known_urls:
            self.known_urls[name] = super().url(name)
        return self.known_urls[name]

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name


def collect() -> None:
    """Django would keep for good a file that a killed start had half written, so then it begins anew."""
    unfinished = settings.KOSTKY_DATA_DIR / "static-is-unfinished"
    if unfinished.exists():
        shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
    unfinished.touch()
    call_command("collectstatic", verbosity=0, interactive=False, ignore_patterns=UNUSED)
    unfinished.unlink()
