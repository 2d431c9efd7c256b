"""The tables as they stood after a set of migrations, which need not be this release's."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from kostky_site.backups.archive import BackupError

Migrations = Collection[tuple[str, str]]
Tables = dict[str, Any]


def applied() -> Migrations:
    return sorted(MigrationRecorder(connection).applied_migrations())


def database_name() -> str:
    """For the host, who may have run the command as another user, or without the server's settings."""
    return f"the {connection.display_name} database {connection.settings_dict['NAME']}"


def unknown(migrations: Migrations) -> str:
    """The name of one of these that only a newer release has, or ""."""
    return ".".join(min(set(migrations) - set(MigrationLoader(None).graph.nodes), default=()))


def tables_after(migrations: Migrations) -> Tables:
    """The model of each table, by its label."""
    if name := unknown(migrations):
        raise BackupError(f"The data is of a newer release ({name}). Upgrade Kostky first.")
    models = (
        MigrationLoader(None).graph.make_state(list(migrations)).apps.get_models(include_auto_created=True)
    )
    return {model._meta.label_lower: model for model in models if not model._meta.proxy}


def rebuild(migrations: Migrations) -> None:
    """Drops the site's tables and makes those of these migrations, since not every one can be undone."""
    with connection.schema_editor() as editor:
        for model in tables_after(applied()).values():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(model._meta.db_table)})
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    recorder.flush()
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate([], [step for step in everything if (step[0].app_label, step[0].name) in migrations])
