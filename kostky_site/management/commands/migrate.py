from contextlib import ExitStack
from typing import Any

from django.core.management import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import connection, transaction

from kostky_site.backups import schema, upgrades
from kostky_site.hosting.locks import schema_lock


class Command(migrate.Command):
    """Django's own command, with three safeguards.

    It saves a copy of the data before it changes a table. It takes a lock, since servers that start together
    would make the same tables. And each migration shares one transaction with the note that it was applied,
    since a kill between the two would fail every later start with "already exists".
    """

    stealth_options = ("for_serve",)  # `serve` migrates quietly, but must still say that the site is new.

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="Migrate without saving a copy first.")

    def handle(self, *args: Any, **options: Any) -> None:
        self.owes_a_copy = not options["no_backup"]
        with schema_lock(), ExitStack() as self.migration_under_way:
            was_new = not schema.applied()
            super().handle(*args, **options)
            if was_new and schema.applied() and (options["verbosity"] or options.get("for_serve")):
                self._announce(
                    f"Made a new, empty site in {schema.database_name()}. "
                    "If you expected your games here, check KOSTKY_DATA_DIR and DATABASE_URL."
                )

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action in ("apply_start", "unapply_start") and self.owes_a_copy:
            self.owes_a_copy = False
            self._save_a_copy()
        if action == "apply_start" and migration.atomic:
            # SQLite's schema editor needs these checks off, which cannot be done inside a transaction.
            self.migration_under_way.enter_context(connection.constraint_checks_disabled())
            self.migration_under_way.enter_context(transaction.atomic())
        if action == "apply_success":
            self.migration_under_way.close()
        super().migration_progress_callback(action, migration, fake)

    def _save_a_copy(self) -> None:
        if not schema.has_data():
            return
        try:
            path = upgrades.save_copy(progress=self.stderr.isatty())
        except OSError as error:
            raise CommandError(
                f"Nothing was migrated, because no copy can be saved in {upgrades.default_folder()}: "
                f"{error.strerror}. Put that right, or add --no-backup if you have a backup of your own."
            ) from None
        first = upgrades.copy_to_go_back_to(path)
        way_back = (
            "The earlier release can restore it."
            if first == path
            else f"This upgrade was begun before, so the earlier release can restore only {first}."
        )
        self._announce(
            f"Saved a copy of the database before migrating it: {path}\n"
            f"{way_back} A copy is removed after {upgrades.KEPT_FOR.days} days."
        )

    def _announce(self, news: str) -> None:
        """Prints at any verbosity, and at once, since a migration may then run for long or be killed."""
        self.stdout.write(news)
        self.stdout.flush()
