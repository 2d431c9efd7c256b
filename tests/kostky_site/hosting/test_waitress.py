"""The server of Windows, which runs here too. `make windows` tries it under Wine."""

import signal
import socket
import subprocess
import sys

import pytest

from tests.support.browsers import Browser
from tests.support.commands import bare_environment, running, wait_until
from tests.support.players import Player
from tests.support.servers import HOST, ROOT, TIMEOUT, Site

pytestmark = pytest.mark.slow
SERVE_WITH_WAITRESS = """
import signal
from kostky_site.cli import main
from kostky_site.hosting import gunicorn_server, waitress_server

signal.signal(signal.SIGINT, signal.default_int_handler)  # Even if the tests run in the background.
gunicorn_server.serve = waitress_server.serve
main()
"""


def test_it_serves_while_its_console_takes_no_output_and_stops_at_ctrl_c(tmp_path):
    site = Site(tmp_path)
    command = [sys.executable, "-c", SERVE_WITH_WAITRESS, "serve", "--bind", f"{HOST}:{site.port}"]
    console, output = socket.socketpair()
    output.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)  # It is full after a few lines.
    environment = bare_environment(KOSTKY_DATA_DIR=tmp_path)
    with (
        console,
        running(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL, stderr=output) as server,
    ):
        output.close()
        wait_until(site.answers)
        Player(site.port).play()
        assert Browser(site.port).post("/games/", {"nickname": "x" * 70_000}).status == 413
        server.send_signal(signal.SIGINT)
        log = console.makefile().read()
        assert server.wait(TIMEOUT) == 0
    assert "INFO GET /healthz 200" in log
