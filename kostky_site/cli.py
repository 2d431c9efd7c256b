"""The entry point behind both `python manage.py` and `kostky`."""

import os
import re
import signal
import sys
import tomllib
from importlib import metadata
from io import TextIOWrapper

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import DatabaseError, connection

from kostky_site.backups import schema
from kostky_site.hosting.env_file import BadSetting
from kostky_site.hosting.environment import text
from kostky_site.hosting.locks import schema_lock
from kostky_site.paths import BASE_DIR, IS_INSTALLED

HARMLESS_COMMANDS = [
    "check",
    "collectstatic",
    "compilemessages",
    "dbshell",
    "diffsettings",
    "makemessages",
    "shell",
    "showmigrations",
]
"""These commands write to no database by themselves, so they may run on a newer release's too."""
ADVICE = {
    "no such table|relation .* does not exist": ". Run migrate or serve first.",
    "not a database|malformed": ". Move the data folder aside, and restore a backup.",
    "disk is full|disk I/O error": ". Make room on its disk.",
    "permission denied for schema": ". Make the site's user the OWNER of the database.",
    "prepared statement": ". Behind a pooler, end DATABASE_URL with ?server_side_binding=false.",
}


def main() -> None:
    if sys.platform == "win32" and isinstance(sys.stdout, TextIOWrapper):
        # Redirected output is in the system's code page, which may lack a letter of a folder's name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # The first two skip the site's settings, which make a data folder, a key and a database.
        if "--version" in sys.argv or sys.argv[1:] == ["version"]:
            print(version())
        elif sys.argv[1:2] == ["verify_record"]:
            settings.configure()
            load_command_class("games", "verify_record").run_from_argv(sys.argv)
        else:
            _run_on_the_site()
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)


def version() -> str:
    if IS_INSTALLED:
        return metadata.version("kostky")
    with (BASE_DIR / "pyproject.toml").open("rb") as file:
        return str(tomllib.load(file)["project"]["version"])


def _run_on_the_site() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kostky_site.settings")
    try:
        _refuse_a_newer_database(sys.argv[1:])
        execute_from_command_line(sys.argv)
    except BadSetting as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        variable = "DATABASE_URL" if text("DATABASE_URL") else "KOSTKY_DATA_DIR"
        cause = str(error).partition("\n")[0]
        sys.exit(f"The database in {variable} cannot be used: {cause}{_advice_for(cause)}")


def _refuse_a_newer_database(arguments: list[str]) -> None:
    """Stops any command, Django's own too, before it can spoil tables that this release does not know."""
    if not arguments or arguments[0] in HARMLESS_COMMANDS or {"-h", "--help"} & set(arguments):
        return
    django.setup()
    if arguments[0] not in get_commands():
        return
    with schema_lock():  # Another server may be making the tables.
        unknown = schema.first_unknown(schema.applied())
    connection.close()
    if unknown:
        sys.exit(
            f"A newer release has used this database ({unknown}). "
            "Upgrade Kostky, or restore an older backup into an empty one."
        )


def _advice_for(cause: str) -> str:
    for pattern, advice in ADVICE.items():
        if re.search(pattern, cause):
            return advice
    return ""
