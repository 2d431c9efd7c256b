"""The site as a WSGI application."""

import os
import re
from collections.abc import Iterable
from typing import Any

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from kostky_site.hosting import static_files
from kostky_site.hosting.locks import data_folder_lock

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kostky_site.settings")
django.setup(set_prefix=False)
# WhiteNoise notes each file's size as it loads, so no other server may be collecting then.
with data_folder_lock(settings.KOSTKY_DATA_DIR):
    static_files.collect()
    _django = WSGIHandler()

PARAMETERS_BUT_BOUNDARY = re.compile(r";(?!\s*boundary=)[^;]*")


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    """The whole site, for any WSGI server."""
    # Forms come in UTF-8. Django would try any codec that is named here, and fail before any middleware.
    if ";" in environ.get("CONTENT_TYPE", ""):
        environ["CONTENT_TYPE"] = PARAMETERS_BUT_BOUNDARY.sub("", environ["CONTENT_TYPE"])
    return _django(environ, start_response)
