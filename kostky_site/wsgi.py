"""The site as a WSGI application."""

import os
import re
from collections.abc import Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kostky_site.settings")
_django = get_wsgi_application()

PARAMETERS_BUT_BOUNDARY = re.compile(r";(?!\s*boundary=)[^;]*")


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    """The whole site, for any WSGI server."""
    # Forms come in UTF-8. Django would try any codec that is named here, and fail before any middleware.
    if ";" in environ.get("CONTENT_TYPE", ""):
        environ["CONTENT_TYPE"] = PARAMETERS_BUT_BOUNDARY.sub("", environ["CONTENT_TYPE"])
    return _django(environ, start_response)
