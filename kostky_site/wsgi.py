import os
import re
from collections.abc import Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kostky_site.settings")
_django = get_wsgi_application()

OTHER_PARAMETERS = re.compile(r";(?!\s*boundary=)[^;]*")


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    # Forms come in UTF-8. Django would try any codec that is named here, and fail before any middleware.
    if ";" in environ.get("CONTENT_TYPE", ""):
        environ["CONTENT_TYPE"] = OTHER_PARAMETERS.sub("", environ["CONTENT_TYPE"])
    return _django(environ, start_response)
