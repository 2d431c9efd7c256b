import os
import socket
import sys
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection

from games.rules import distribution, strategy
from kostky_site import branding
from kostky_site.backups import schema
from kostky_site.hosting import environment, static_files, sweeping
from kostky_site.hosting.locks import data_folder_lock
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
        host, port = listener.getsockname()[:2]
        greeting = _greeting(host, port)
        _migrate()
        branding.current()  # So that a worker's first error page has the site's name.
        connection.close()  # The workers must not inherit it.
        application = _load_application()
        _solve_the_game()
        Server(
            application,
            listener,
            workers=int(workers),
            when_ready=lambda _arbiter: print(greeting, flush=True),
            post_worker_init=lambda _worker: sweeping.start(),
        ).run()


def _listen(bind: str) -> socket.socket:
    host, port = environment.host_and_port("--bind", bind)
    try:
        return listen(host, port)
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]  # Python appends the address.
        raise CommandError(f"Cannot listen on {bind}: {reason}. Change --bind or KOSTKY_BIND.") from None


def _migrate() -> None:
    unknown = schema.first_unknown(schema.applied())
    if unknown:
        warning = f"A newer release has used this database ({unknown}). Upgrade, or restore a backup."
        print(warning, file=sys.stderr)
    # Even with no migration left: the last start may have been killed before it made the permissions.
    call_command("migrate", verbosity=0)


def _load_application() -> Callable[..., Any]:
    # WhiteNoise notes each file's size as it loads, so no other server may be collecting then.
    with data_folder_lock():
        try:
            static_files.collect()
        except OSError as error:
            raise CommandError(f"KOSTKY_DATA_DIR cannot take the static files: {error.strerror}.") from None
        return get_internal_wsgi_application()


def _solve_the_game() -> None:
    """Both results are cached. The workers inherit them, so nobody's first review waits for the solver."""
    strategy.perfect()
    distribution.chances()


def _greeting(host: str, port: int) -> str:
    # "Every interface" is no address that a browser can open.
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
