from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from kostky_site.backups.archive import BackupError
from kostky_site.backups.restoring import restore
from kostky_site.backups.schema import database_name


class Command(BaseCommand):
    help = "Loads a backup into a site that has no player and no user, on either database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--move",
            action="store_true",
            help="The site was stopped before its backup, so nothing open is held or changed.",
        )

    def handle(self, *, file: Path, move: bool, verbosity: int, **options: Any) -> None:
        try:
            rows = restore(file, progress=bool(verbosity), is_move=move)
        except BackupError as error:
            raise CommandError(f"{error} Nothing was restored.") from error
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        self.stdout.write(f"Restored {rows} rows from {file} into {database_name()}.")
