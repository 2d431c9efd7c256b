import os
import socket
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from games.rules import distribution, strategy, thumb
from games.rules.opponents import Opponent
from games.web import lan
from kostky_site import branding
from kostky_site.hosting import daily_backups, environment, listening, sweeping
from scores.domain import interruptions

if sys.platform == "win32":
    from kostky_site.hosting.waitress_server import serve
else:
    from kostky_site.hosting.gunicorn_server import serve


class Command(BaseCommand):
    help = "Migrates, prepares static files and serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bind", default=settings.KOSTKY_BIND, metavar="HOST:PORT")
        parser.add_argument("--workers", default=min(os.cpu_count() or 1, 4), metavar="N")
        parser.add_argument(
            "--lan", action="store_true", help="serve the local network, on the port of --bind"
        )
        parser.add_argument("--no-backup", action="store_true", help="migrate without saving a copy first")

    def handle(self, *, bind: str, workers: str | int, **options: Any) -> None:
        if not str(workers).isdecimal() or not int(workers):
            raise CommandError(f"--workers must be a whole number, 1 or more, not {workers!r}.")
        host, port = environment.host_and_port("--bind", bind)
        listener = _listen_on_the_lan(port) if options["lan"] else _listen(host, port)
        host, port = listener.getsockname()[:2]
        # Even with no migration left: the last start may have been killed before it made the permissions.
        call_command("migrate", verbosity=0, no_backup=options["no_backup"], for_serve=True)
        interruptions.finish_decisions()
        branding.current()  # So that a worker's first error page has the site's name.
        application = get_internal_wsgi_application()
        _solve_the_game()
        connection.close()  # The workers must not inherit it.
        connection_created.connect(_limit_waiting)
        serve(
            application,
            listener,
            workers=int(workers),
            when_ready=lambda: _greet(host, port),
            in_each_worker=_start_chores,
        )


def _listen(host: str, port: int) -> socket.socket:
    try:
        return listening.listen(host, port)
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]  # Python appends the address.
        raise CommandError(
            f"Cannot listen on {host}:{port}: {reason}. "
            "If Kostky is not running already, change --bind or KOSTKY_BIND."
        ) from None


def _listen_on_the_lan(port: int) -> socket.socket:
    if settings.HTTPS or settings.KOSTKY_PROXY_COUNT:
        raise CommandError(
            "--lan serves plain HTTP with no proxy. Unset an https:// KOSTKY_SITE_URL and KOSTKY_PROXY_COUNT."
        )
    if not lan.networks():
        raise CommandError("This machine is on no network. Join the phones' Wi-Fi, and start again.")
    listener = _listen(listening.EVERY_INTERFACE, port)
    settings.KOSTKY_LAN_PORT = listener.getsockname()[1]
    return listener


def _limit_waiting(connection: BaseDatabaseWrapper, **_details: Any) -> None:
    """Sets time-outs for requests. Through a pooler it sets none, as they would reach long commands too."""
    is_direct_to_postgresql = connection.settings_dict["OPTIONS"].get("server_side_binding")
    if is_direct_to_postgresql:
        connection.cursor().execute("SET lock_timeout = '10s'")
        connection.cursor().execute("SET statement_timeout = '25s'")


def _solve_the_game() -> None:
    """Fills the solver's caches. The workers inherit them, so nobody's first review waits for it."""
    strategy.perfect()
    distribution.chances()
    thumb.expected_score()
    for opponent in Opponent:
        opponent.average()


def _greet(host: str, port: int) -> None:
    with suppress(OSError):  # The output may go to a file on a full disk.
        print(listening.greeting(host, port), flush=True)
    if settings.KOSTKY_LAN_PORT and sys.stdout.isatty():
        listening.open_in_browser(listening.local_url(host, port))


def _start_chores() -> None:
    sweeping.start()
    daily_backups.start()
