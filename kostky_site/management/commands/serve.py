import os
import socket
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from games.rules import distribution, strategy
from kostky_site import branding
from kostky_site.hosting import environment, lan, sweeping
from kostky_site.hosting.server import Server, listen

EVERY_INTERFACE = "0.0.0.0"


class Command(BaseCommand):
    help = "Migrates, prepares static files and serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bind", default=settings.KOSTKY_BIND, metavar="HOST:PORT")
        parser.add_argument("--workers", default=min(os.cpu_count() or 1, 4), metavar="N")
        parser.add_argument(
            "--lan", action="store_true", help="serve the local network, on the port of --bind"
        )

    def handle(self, *, bind: str, workers: str | int, **options: Any) -> None:
        if not str(workers).isdecimal() or not int(workers):
            raise CommandError(f"--workers must be a whole number, 1 or more, not {workers!r}.")
        host, port = environment.host_and_port("--bind", bind)
        if options["lan"]:
            addresses = _lan_addresses()
            listener = _listen(EVERY_INTERFACE, port)
            greeting = _open_to_the_lan(addresses, listener.getsockname()[1])
        else:
            listener = _listen(host, port)
            greeting = _greeting(*listener.getsockname()[:2])
        # Even with no migration left: the last start may have been killed before it made the permissions.
        call_command("migrate", verbosity=0)
        branding.current()  # So that a worker's first error page has the site's name.
        connection.close()  # The workers must not inherit it.
        connection_created.connect(_limit_waiting)
        application = get_internal_wsgi_application()
        _solve_the_game()
        Server(
            application,
            listener,
            workers=int(workers),
            when_ready=lambda _arbiter: print(greeting, flush=True),
            post_worker_init=lambda _worker: sweeping.start(),
        ).run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]  # Python appends the address.
        raise CommandError(
            f"Cannot listen on {host}:{port}: {reason}. Change --bind or KOSTKY_BIND."
        ) from None


def _limit_waiting(connection: BaseDatabaseWrapper, **_details: Any) -> None:
    """For requests alone, since a command may take long. Through a pooler it would reach commands too."""
    is_direct_to_postgresql = connection.settings_dict["OPTIONS"].get("server_side_binding")
    if is_direct_to_postgresql:
        connection.cursor().execute("SET lock_timeout = '10s'")
        connection.cursor().execute("SET statement_timeout = '25s'")


def _solve_the_game() -> None:
    """Both results are cached. The workers inherit them, so nobody's first review waits for the solver."""
    strategy.perfect()
    distribution.chances()


def _lan_addresses() -> list[str]:
    if settings.HTTPS or settings.KOSTKY_PROXY_COUNT:
        raise CommandError(
            "--lan serves plain HTTP with no proxy. Unset an https:// KOSTKY_SITE_URL and KOSTKY_PROXY_COUNT."
        )
    addresses = lan.addresses()
    if not addresses:
        raise CommandError("This machine is on no network. Join the phones' Wi-Fi, and start again.")
    return addresses


def _open_to_the_lan(addresses: list[str], port: int) -> str:
    """Lets every address in, has links lead to one of them, and gives the greeting."""
    urls = [f"http://{address}:{port}".removesuffix(":80") for address in addresses]
    # The setting may choose among them. Any other value is last week's address, or another site's.
    if settings.KOSTKY_SITE_URL not in urls:
        settings.KOSTKY_SITE_URL = urls[0]
    settings.ALLOWED_HOSTS += addresses
    lines = [
        f"Kostky is at {settings.KOSTKY_SITE_URL}/ for phones on this network,",
        f"and on this machine also at http://localhost:{port}/",
    ]
    others = [f"{url}/" for url in urls if url != settings.KOSTKY_SITE_URL]
    if others:
        lines.append(f"It also answers at {' and '.join(others)}")
        lines.append("If the phones are on such a network, start again with that address in KOSTKY_SITE_URL.")
    return "\n".join(lines)


def _greeting(host: str, port: int) -> str:
    # "Every interface" is no address that a browser can open.
    local = {EVERY_INTERFACE: "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://[{local}]:{port}/" if ":" in local else f"http://{local}:{port}/"
    lines = [f"Kostky is at {address}"]
    if settings.KOSTKY_SITE_URL:
        lines.append(f"Its public address is {settings.KOSTKY_SITE_URL}/")
    elif host not in ("127.0.0.1", "::1"):
        lines.append(
            "To let other machines in, add --lan, or set KOSTKY_SITE_URL to the address they will open."
        )
    if settings.HTTPS and not settings.KOSTKY_PROXY_COUNT:
        lines.append("Set KOSTKY_PROXY_COUNT, or all visitors will share the limits of the proxy's address.")
    return "\n".join(lines)
