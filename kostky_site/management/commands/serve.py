from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from gunicorn.app.base import BaseApplication


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, **options: object) -> None:
        self.options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        return get_wsgi_application()


class Command(BaseCommand):
    help = "Migrates, prepares static files and serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bind", default=settings.KOSTKY_BIND, metavar="HOST:PORT")
        parser.add_argument("--workers", type=int, default=2, metavar="N")

    def handle(self, *, bind: str, workers: int, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        call_command("collectstatic", verbosity=0, interactive=False)
        connection.close()
        if close_pool := getattr(connection, "close_pool", None):
            close_pool()
        self.stdout.write(f"Kostky is at http://{bind}/")
        self.stdout.flush()
        Server(bind=bind, workers=workers, threads=8, control_socket_disable=True).run()
