"""Collects the static files into the data folder."""

import shutil

from django.conf import settings
from django.core.management import call_command

from kostky_site.hosting.env_file import BadSetting

# No page loads these, and compressing them would slow every start.
UNUSED = ["*-4.js", "*-4.min.js", "hx-*", "htmx-2.js", "select2", "xregexp.js", "jquery.js"]


def collect() -> None:
    """Django would keep for good a file that a killed start had half written, so then it begins anew."""
    unfinished = settings.KOSTKY_DATA_DIR / "static-is-unfinished"
    if unfinished.exists():
        shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
    try:
        unfinished.touch()
        call_command("collectstatic", verbosity=0, interactive=False, ignore_patterns=UNUSED)
    except OSError as error:
        raise BadSetting("KOSTKY_DATA_DIR", f"cannot take the static files: {error.strerror}.") from None
    unfinished.unlink()
