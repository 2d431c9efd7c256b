"""Collects the static files into the data folder."""

import hashlib
import shutil
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command

from kostky_site.hosting.env_file import BadSetting

# No page loads these, and compressing them would slow every start.
UNUSED = ["*-4.js", "*-4.min.js", "hx-*", "htmx-2.js", "select2", "xregexp.js", "jquery.js"]
STAMP = "fingerprint"  # This file is written last, among the collected ones.


def collect() -> None:
    """Collects the files if any has changed or is lost. Otherwise it writes nothing, as on a full disk."""
    stamp = Path(settings.STATIC_ROOT, STAMP)
    try:
        if not stamp.exists():
            # A killed start may have left a half-written file, which Django would keep for good.
            shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
        elif stamp.read_bytes() == _fingerprint():
            return
        stamp.unlink(missing_ok=True)
        call_command("collectstatic", verbosity=0, interactive=False, ignore_patterns=UNUSED)
        stamp.write_bytes(_fingerprint())
    except OSError as error:
        raise BadSetting("KOSTKY_DATA_DIR", f"cannot take the static files: {error.strerror}.") from None


def _fingerprint() -> bytes:
    """Returns a hash of the sources' names and contents, and of the names of the collected files."""
    sources = [
        (name, storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list(UNUSED)
    ]
    digest = hashlib.sha256()
    for name, source in sorted(sources):
        digest.update(name.encode() + Path(source).read_bytes())
    for collected in sorted(Path(settings.STATIC_ROOT).rglob("*")):
        if collected.name != STAMP:
            digest.update(bytes(collected))
    return digest.hexdigest().encode()
