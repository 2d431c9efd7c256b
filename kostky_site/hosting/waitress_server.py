"""The web server on Windows, where gunicorn does not run: waitress, in one process."""

import logging
import socket
from collections.abc import Callable
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue
from typing import Any

from waitress.server import create_server

from kostky_site.web.limits import ADMIN_BODY_BYTES, HEAD_BYTES

OPTIONS: dict[str, Any] = {
    "threads": 4,
    "connection_limit": 500,  # Windows can watch 512 sockets at once.
    "channel_timeout": 10,
    "cleanup_interval": 2,
    "max_request_header_size": HEAD_BYTES + 1,
    "max_request_body_size": ADMIN_BODY_BYTES + 1,
    "clear_untrusted_proxy_headers": False,  # Forwarded headers are the application's business.
}


def serve(
    application: Callable[..., Any],
    listener: socket.socket,
    *,
    workers: int,
    when_ready: Callable[[], None],
    in_each_worker: Callable[[], None],
) -> None:
    """Serves until Ctrl-C, and then finishes the requests under way. `workers` is ignored: there is one."""
    server = create_server(application, sockets=[listener], **OPTIONS)
    _log_from_another_thread()
    in_each_worker()
    when_ready()
    server.run()


def _log_from_another_thread() -> None:
    """Keeps requests from waiting for the console, which takes no output while text is selected in it."""
    lines: SimpleQueue[logging.LogRecord] = SimpleQueue()
    root = logging.getLogger()
    to_the_queue = QueueHandler(lines)
    to_the_queue.setFormatter(root.handlers[0].formatter)
    root.handlers = [to_the_queue]
    QueueListener(lines, logging.StreamHandler()).start()
