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


def latest() -> list[str]:
    """Returns the name of each app's last migration in this release."""
    return [f"{app}.{name}" for app, name in MigrationLoader(None).graph.leaf_nodes()]


def tables_of_people() -> list[Any]:
    """Returns the models of players and of users, as far as the database has their tables."""
    tables = tables_after(applied())
    return [tables[label] for label in ("games.player", "auth.user") if label in tables]


def has_data() -> bool:
    """Says whether the site has a player or a user. Everything else that it stores comes from one of them."""
    return any(model._base_manager.exists() for model in tables_of_people())


def database_name() -> str:
    """Names the database for the host, who may have run a command without the server's settings."""
    return f"the {connection.display_name} database {connection.settings_dict['NAME']}"


def first_unknown(migrations: Migrations) -> str | None:
    """Returns the name of a migration among these that only a newer release has, if there is one."""
    unknown = set(migrations) - set(MigrationLoader(None).graph.nodes)
    if not unknown:
        return None
    app, name = min(unknown)
    return f"{app}.{name}"


def tables_after(migrations: Migrations) -> Tables:
    """Returns the model of each table that these migrations make, by its label."""
    unknown = first_unknown(migrations)
    if unknown:
        raise BackupError(f"The data is of a newer release ({unknown}). Upgrade Kostky first.")
    state = MigrationLoader(None).graph.make_state(list(migrations))
    models = state.apps.get_models(include_auto_created=True)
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
    whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [
        (migration, backwards)
        for migration, backwards in whole_plan
        if (migration.app_label, migration.name) in migrations
    ]
    executor.migrate(targets=[], plan=plan)
