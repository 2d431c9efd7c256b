"""Collecting the static files, and naming them before and after."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# No page loads these, and compressing them would slow the first start.
UNUSED = ["*-4.js", "*-4.min.js", "hx-*", "htmx-2.js", "select2", "xregexp.js", "jquery.js"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed, compressed files once they are collected, and the plain ones until then."""

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name


def collect_if_changed() -> None:
    stamp, sources = settings.KOSTKY_DATA_DIR / "static" / ".sources", _fingerprint()
    if not stamp.exists() or stamp.read_text() != sources:
        call_command("collectstatic", verbosity=0, interactive=False, ignore_patterns=UNUSED)
        stamp.write_text(sources)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for path in sorted(
        storage.path(name) for finder in get_finders() for name, storage in finder.list(UNUSED)
    ):
        digest.update(path.encode() + Path(path).read_bytes())
    return digest.hexdigest()
