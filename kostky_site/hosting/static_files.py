"""Collecting the static files, and naming them before and after."""

import shutil

from django.conf import settings
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# No page loads these, and compressing them would slow every start.
UNUSED = ["*-4.js", "*-4.min.js", "hx-*", "htmx-2.js", "select2", "xregexp.js", "jquery.js"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Prevents this fault: where `serve` never ran, as under another WSGI server, every page gives 500.

    Files have their hashed names once they are collected, and their plain names until then.
    """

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
