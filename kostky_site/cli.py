"""The entry point behind both `python manage.py` and `kostky`."""

import os
import sys

from django.core.management import execute_from_command_line

from kostky_site.environment import BadSetting


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kostky_site.settings")
    try:
        execute_from_command_line(sys.argv)
    except BadSetting as error:
        sys.exit(str(error))
