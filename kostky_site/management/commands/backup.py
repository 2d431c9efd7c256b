import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils import timezone

from kostky_site.backups.archive import BackupError
from kostky_site.backups.ownership import note_as_own
from kostky_site.backups.saving import save
from kostky_site.backups.schema import database_name
from kostky_site.models import ONLY_ID, LastBackup


class Command(BaseCommand):
    help = "Writes everything that the site stores to one file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, verbosity: int, **options: Any) -> None:
        try:
            _check_target(file.resolve())
            with _stopping_tidily():
                rows = save(file.resolve(), progress=bool(verbosity))
        except BackupError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from None
        self.stdout.write(f"Saved {rows} rows of {database_name()} to {file}.")
        _note_the_backup()


def _note_the_backup() -> None:
    """The backup stands even if the database is read-only or not migrated yet."""
    with suppress(DatabaseError):
        LastBackup.objects.update_or_create(pk=ONLY_ID, defaults={"made_at": timezone.now()})
        note_as_own()


@contextmanager
def _stopping_tidily() -> Iterator[None]:
    """A stop or a closed terminal acts as Ctrl-C does, so that the draft is removed."""
    stops = [stop for stop in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(stop) == signal.SIG_DFL]
    for stop in stops:
        signal.signal(stop, signal.default_int_handler)
    try:
        yield
    finally:
        for stop in stops:
            signal.signal(stop, signal.SIG_DFL)


def _check_target(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise BackupError(f"{path} is not a plain file. Name the file to write.")
    own_files = ("kostky.sqlite3", "kostky.sqlite3-wal", "kostky.sqlite3-shm", "secret_key")
    if path.parent == settings.KOSTKY_DATA_DIR.resolve() and path.name in own_files:
        raise BackupError(f"{path} is one of the site's own files. Choose another name.")
