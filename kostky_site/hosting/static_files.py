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


def collect() -> None:
    """Collects the files if they have changed. Otherwise it writes nothing, and so works on a full disk."""
    stamp = Path(settings.STATIC_ROOT, "collected-from")
    sources = _hash_of_the_sources()
    try:
        if not stamp.exists():
            # A killed start may have left a half-written file, which Django would keep for good.
            shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
        elif stamp.read_bytes() == sources:
            return
        stamp.unlink(missing_ok=True)
        call_command("collectstatic", verbosity=0, interactive=False, ignore_patterns=UNUSED)
        stamp.write_bytes(sources)
    except OSError as error:
        raise BadSetting("KOSTKY_DATA_DIR", f"cannot take the static files: {error.strerror}.") from None


def _hash_of_the_sources() -> bytes:
    files = [
        (name, storage.path(name)) for each in finders.get_finders() for name, storage in each.list(UNUSED)
    ]
    digest = hashlib.sha256()
    for name, path in sorted(files):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest().encode()
