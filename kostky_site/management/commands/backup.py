import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils import timezone

from kostky_site.backups import daily, saving, upgrades
from kostky_site.backups.archive import BackupError
from kostky_site.backups.schema import applied, database_name
from kostky_site.models import ONLY_ID, LastBackup

if sys.platform == "win32":
    STOP_SIGNALS = [signal.SIGTERM, signal.SIGBREAK]
else:
    STOP_SIGNALS = [signal.SIGTERM, signal.SIGHUP]


class Command(BaseCommand):
    help = "Writes everything that the site stores to one file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        target = parser.add_mutually_exclusive_group(required=True)
        target.add_argument("file", type=Path, nargs="?", metavar="FILE", help="the file to write")
        target.add_argument(
            "--daily",
            type=Path,
            dest="folder",
            metavar="FOLDER",
            help="write today's backup there if it is missing, and keep this site's newest seven",
        )

    def handle(self, *, file: Path, folder: Path | None, verbosity: int, **options: Any) -> None:
        if ("games", "0001_initial") not in applied():
            raise CommandError("There is no site here. Check KOSTKY_DATA_DIR and DATABASE_URL.")
        try:
            with _stopping_tidily():
                if folder:
                    upgrades.remove_old_copies(folder)
                    saved = daily.keep(folder, progress=bool(verbosity))
                else:
                    _check_target(file.resolve())
                    saved = saving.save(file.resolve(), progress=bool(verbosity))
        except BackupError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"{folder or file} cannot be written: {error.strerror}.") from None
        if saved:
            self._report(saved)
            _note_the_backup()
        elif verbosity:
            self.stdout.write(f"Today's backup is already in {folder}.")

    def _report(self, saved: saving.Saved) -> None:
        if saved.set_aside:
            self.stdout.write(
                f"{saved.path} was a backup by an earlier release, which does not say whose it is. "
                f"It was renamed to {saved.set_aside}. Delete it when you no longer need it."
            )
        self.stdout.write(f"Saved {saved.rows} rows of {database_name()} to {saved.path}.")


def _note_the_backup() -> None:
    """Records the time for the admin's page. A read-only or unmigrated database does not fail the backup."""
    with suppress(DatabaseError):
        LastBackup.objects.update_or_create(pk=ONLY_ID, defaults={"made_at": timezone.now()})


@contextmanager
def _stopping_tidily() -> Iterator[None]:
    """Makes a stop or a closed terminal act as Ctrl-C does, so that the draft is removed."""
    stops = [stop for stop in STOP_SIGNALS if signal.getsignal(stop) == signal.SIG_DFL]
    for stop in stops:
        signal.signal(stop, signal.default_int_handler)
    try:
        yield
    finally:
        for stop in stops:
            signal.signal(stop, signal.SIG_DFL)


def _check_target(path: Path) -> None:
    """Refuses what is no plain file, and the site's own files, some of which are empty at times."""
    if path.exists() and not path.is_file():
        raise BackupError(f"{path} is not a plain file. Name the file to write.")
    data_folder = settings.KOSTKY_DATA_DIR.resolve()
    databases = [data_folder / "kostky.sqlite3", connection.settings_dict["NAME"]]
    own_files = [Path(f"{database}{suffix}") for database in databases for suffix in ("", "-wal", "-shm")]
    if path in own_files or path == data_folder / "secret_key":
        raise BackupError(f"{path} is one of the site's own files. Choose another name.")
