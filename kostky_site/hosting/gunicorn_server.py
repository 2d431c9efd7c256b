"""The web server everywhere but on Windows: gunicorn, set up one way for any WSGI application."""

import gc
import resource
import signal
import socket
from collections.abc import Callable
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from kostky_site.web.limits import HEAD_BYTES

MAX_CONNECTIONS = 900  # For each worker.
OTHER_OPEN_FILES = 64  # What a worker needs besides: the database, static files, pipes.
# Python's 700 would collect garbage in the middle of nearly every request, when little has died yet.
OBJECTS_BETWEEN_COLLECTIONS = 10_000

OPTIONS = {
    "worker_class": "kostky_site.hosting.worker.Worker",
    "threads": 2,  # One can serve while the other waits. More only fight over the interpreter.
    "keepalive": 75,  # Longer than a proxy keeps an idle connection, so the proxy is the one to close it.
    "graceful_timeout": 20,
    "control_socket_disable": True,
    # The worker limits the headers as a whole, so neither the size of one nor their number matters.
    "limit_request_field_size": HEAD_BYTES,
    "limit_request_fields": HEAD_BYTES,
    # Forwarded headers and the log are the application's business.
    "forwarded_allow_ips": "",
    "errorlog": None,
    "loglevel": "error",
}


def make_room_for_connections() -> int:
    """Raises the limit of open files as far as needed and allowed. Returns how many connections fit."""
    needed = MAX_CONNECTIONS + OTHER_OPEN_FILES
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft_limit == resource.RLIM_INFINITY or soft_limit >= needed:
        return MAX_CONNECTIONS
    allowed = needed if hard_limit == resource.RLIM_INFINITY else min(needed, hard_limit)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard_limit))
    return max(allowed - OTHER_OPEN_FILES, allowed // 4)


class GracefulArbiter(Arbiter):  # type: ignore[misc]
    """Makes Ctrl-C and a closed terminal stop the server as SIGTERM does, after the requests under way."""

    def __init__(self, app: BaseApplication) -> None:
        # Asked now, since gunicorn is about to set its own handler.
        self.is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        super().__init__(app)

    def handle_int(self) -> None:
        self.handle_term()

    def handle_hup(self) -> None:
        if not self.is_under_nohup:
            self.handle_term()


class Server(BaseApplication):  # type: ignore[misc]
    """Gunicorn on a socket that is already listening, with any further options of gunicorn's."""

    def __init__(self, application: Callable[..., Any], listener: socket.socket, **options: object) -> None:
        self.application = application
        self.options = {
            **OPTIONS,
            "bind": f"fd://{listener.detach()}",
            "worker_connections": make_room_for_connections(),
            **options,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Callable[..., Any]:
        return self.application

    def run(self) -> None:
        gc.freeze()  # What is loaded by now stays shared between the workers, and out of their collections.
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        GracefulArbiter(self).run()


def serve(
    application: Callable[..., Any],
    listener: socket.socket,
    *,
    workers: int,
    when_ready: Callable[[], None],
    in_each_worker: Callable[[], None],
) -> None:
    """Serves until it is stopped, and then finishes the requests under way."""
    Server(
        application,
        listener,
        workers=workers,
        when_ready=lambda _arbiter: when_ready(),
        post_worker_init=lambda _worker: in_each_worker(),
    ).run()
