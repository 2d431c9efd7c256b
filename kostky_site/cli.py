"""The entry point behind both `python manage.py` and `kostky`."""

import os
import sys

from django.core.management import execute_from_command_line
from django.db import OperationalError

from kostky_site.environment import BadSetting, text


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kostky_site.settings")
    try:
        execute_from_command_line(sys.argv)
    except BadSetting as error:
        sys.exit(str(error))
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        variable = "DATABASE_URL" if text("DATABASE_URL") else "KOSTKY_DATA_DIR"
        cause = str(error).partition("\n")[0]
        sys.exit(f"The database in {variable} cannot be used: {cause}")
