from contextlib import ExitStack
from typing import Any

from django.core.management.commands import migrate
from django.db import connection, transaction

from kostky_site.hosting.locks import schema_lock


class Command(migrate.Command):
    """Django's own command, made safe from two faults.

    Servers that start together would make the same tables, so it takes a lock. Django notes some
    migrations only after their commit, and a kill in between would fail every later start with
    "already exists". So each migration and its note share one transaction.
    """

    def handle(self, *args: Any, **options: Any) -> None:
        with schema_lock(), ExitStack() as self.migration_under_way:
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action == "apply_start" and migration.atomic:
            # SQLite's schema editor needs these checks off, which cannot be done inside a transaction.
            self.migration_under_way.enter_context(connection.constraint_checks_disabled())
            self.migration_under_way.enter_context(transaction.atomic())
        if action == "apply_success":
            self.migration_under_way.close()
        super().migration_progress_callback(action, migration, fake)
