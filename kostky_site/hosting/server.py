"""The web server: gunicorn, set up one way for any WSGI application."""

import errno
import gc
import socket
import time
from collections.abc import Callable
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from kostky_site.hosting.balancing import Loads

OPTIONS = {
    "worker_class": "kostky_site.hosting.worker.Worker",
    "threads": 2,  # One can serve while the other waits. More only fight over the interpreter.
    "worker_connections": 900,  # Under the usual limit of 1,024 open files.
    "keepalive": 75,  # Longer than a proxy keeps an idle connection, so the proxy is the one to close it.
    "graceful_timeout": 20,
    "control_socket_disable": True,
    # Forwarded headers and the log are the application's business.
    "forwarded_allow_ips": "",
    "errorlog": None,
    "loglevel": "error",
}


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. The workers of a killed server hold its port for a second more, so it waits."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    deadline = time.monotonic() + 1.5
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=2048)
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() > deadline:
                raise
        time.sleep(0.1)


class GentleArbiter(Arbiter):  # type: ignore[misc]
    def handle_int(self) -> None:
        """Ctrl-C finishes the requests under way, as SIGTERM does."""
        self.handle_term()


class Server(BaseApplication):  # type: ignore[misc]
    """`Server(application, listen(host, port), workers=2).run()`, with any further gunicorn options."""

    def __init__(self, application: Callable[..., Any], listener: socket.socket, **options: object) -> None:
        self.application = application
        self.options = {**OPTIONS, "bind": f"fd://{listener.detach()}", **options}
        super().__init__()
        self.cfg.set("pre_fork", Loads(self.cfg.workers).enrol)

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Callable[..., Any]:
        return self.application

    def run(self) -> None:
        gc.freeze()  # What is loaded by now stays shared between the workers, and out of their collections.
        GentleArbiter(self).run()
