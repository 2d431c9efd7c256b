from typing import Any

from django.core.management.commands import migrate

from kostky_site.hosting.locks import schema_lock


class Command(migrate.Command):
    """Django's own command, under a lock: servers that start together would make the same tables."""

    def handle(self, *args: Any, **options: Any) -> None:
        with schema_lock():
            super().handle(*args, **options)
