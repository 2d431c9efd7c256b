"""The entry point behind both `python manage.py` and `kostky`."""

import os
import re
import sys

from django.core.management import execute_from_command_line
from django.db import DatabaseError

from kostky_site.hosting.environment import BadSetting, text

ADVICE = {
    "no such table|relation .* does not exist": ". Run migrate or serve first.",
    "not a database|malformed": ". Move the data folder aside, and restore a backup.",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kostky_site.settings")
    try:
        execute_from_command_line(sys.argv)
    except BadSetting as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        variable = "DATABASE_URL" if text("DATABASE_URL") else "KOSTKY_DATA_DIR"
        cause = str(error).partition("\n")[0]
        sys.exit(f"The database in {variable} cannot be used: {cause}{_advice_for(cause)}")


def _advice_for(cause: str) -> str:
    for pattern, advice in ADVICE.items():
        if re.search(pattern, cause):
            return advice
    return ""
