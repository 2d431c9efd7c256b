import os
import pty
import signal
import socket
import subprocess
import sys

from tests.faults.crowd import playing
from tests.faults.processes import family_of
from tests.support.commands import bare_environment, wait_until
from tests.support.servers import HOST, ROOT, TIMEOUT

# Runs `serve` with its standard input as its controlling terminal, as a shell would.
SERVE_IN_TERMINAL = """
import os
from kostky_site.cli import main

os.login_tty(os.dup(0))
main()
"""


def test_closing_the_terminal_ends_the_server_and_frees_its_port(new_site):
    site = new_site("sqlite")
    window, terminal = pty.openpty()
    site.process = subprocess.Popen(
        [sys.executable, "-c", SERVE_IN_TERMINAL, "serve", "--bind", f"{HOST}:{site.port}"],
        cwd=ROOT,
        env=bare_environment(KOSTKY_DATA_DIR=site.data_dir),
        stdin=terminal,
    )
    os.close(terminal)
    wait_until(site.answers)
    os.close(window)
    site.process.wait(TIMEOUT)
    socket.create_server((HOST, site.port)).close()  # This raises while any process holds the port.


def test_under_nohup_a_hang_up_disturbs_nothing(new_site):
    with new_site("sqlite", launcher=["nohup"]) as site:
        with playing(site) as crowd:
            processes = family_of(site.process.pid)
            os.killpg(site.process.pid, signal.SIGHUP)
        assert not crowd.dropped
        assert family_of(site.process.pid) == processes
