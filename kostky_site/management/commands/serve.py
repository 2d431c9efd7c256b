import os
import socket
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from kostky_site.backups import schema
from kostky_site.hosting import environment, static_files, sweeping
from kostky_site.hosting.locks import data_folder_lock, schema_lock
from kostky_site.hosting.server import Server, listen


class Command(BaseCommand):
    help = "Migrates, prepares static files and serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bind", default=settings.KOSTKY_BIND, metavar="HOST:PORT")
        parser.add_argument("--workers", default=min(os.cpu_count() or 1, 4), metavar="N")

    def handle(self, *, bind: str, workers: str | int, **options: Any) -> None:
        if not str(workers).isdecimal() or not int(workers):
            raise CommandError(f"--workers must be a whole number, 1 or more, not {workers!r}.")
        listener = _listen(bind)
        greeting = _greeting(*listener.getsockname()[:2])
        _prepare()
        Server(
            get_internal_wsgi_application(),
            listener,
            workers=int(workers),
            when_ready=lambda _arbiter: print(greeting, flush=True),
            post_worker_init=lambda _worker: sweeping.start(),
        ).run()


def _listen(bind: str) -> socket.socket:
    try:
        return listen(*environment.host_and_port("--bind", bind))
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]
        raise CommandError(f"Cannot listen on {bind}: {reason}. Change --bind or KOSTKY_BIND.") from None


def _prepare() -> None:
    with schema_lock():
        executor = MigrationExecutor(connection)
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if name := schema.unknown(executor.loader.applied_migrations):
        print(
            f"A newer release has used this database ({name}). Upgrade, or restore a backup.", file=sys.stderr
        )
    if pending:
        call_command("migrate", verbosity=0)
    connection.close()  # The workers must not inherit it.
    try:
        with data_folder_lock():
            static_files.collect_if_changed()
    except OSError as error:
        raise CommandError(f"KOSTKY_DATA_DIR cannot take the static files: {error.strerror}.") from None


def _greeting(host: str, port: int) -> str:
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://[{local}]:{port}/" if ":" in local else f"http://{local}:{port}/"
    lines = [f"Kostky is at {address}"]
    if settings.KOSTKY_SITE_URL:
        lines.append(f"Its public address is {settings.KOSTKY_SITE_URL}/")
    elif host not in ("127.0.0.1", "::1"):
        lines.append("To let other machines in, set KOSTKY_SITE_URL to the address that they will open.")
    if settings.HTTPS and not settings.KOSTKY_PROXY_COUNT:
        lines.append("Set KOSTKY_PROXY_COUNT, or all visitors will share the limits of the proxy's address.")
    return "\n".join(lines)
