"""Opens the socket that `serve` listens on, and tells the host where to find the site."""

import errno
import socket
import subprocess
import sys
import time

from django.conf import settings

from games.web import lan

EVERY_INTERFACE = "0.0.0.0"
LOOPBACK = ("127.0.0.1", "::1")


def listen(host: str, port: int) -> socket.socket:
    """Returns a listening socket. It waits a little, since a killed server's workers hold its port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    deadline = time.monotonic() + 1.5
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=2048)
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() > deadline:
                raise
        time.sleep(0.1)


def local_url(host: str, port: int) -> str:
    """Returns the address for this machine's browser. Each name has its own cookies, so it is always one."""
    if host in (*LOOPBACK, EVERY_INTERFACE, "::"):
        host = "localhost"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def greeting(host: str, port: int) -> str:
    lines = [f"Kostky is at {local_url(host, port)}"]
    if settings.KOSTKY_LAN_PORT:
        lines += _lines_for_phones()
    elif settings.KOSTKY_SITE_URL:
        lines.append(f"Its public address is {settings.KOSTKY_SITE_URL}/")
    elif host not in LOOPBACK:
        lines.append(
            "To let other machines in, add --lan, or set KOSTKY_SITE_URL to the address they will open."
        )
    if settings.HTTPS and not settings.KOSTKY_PROXY_COUNT:
        lines.append("Set KOSTKY_PROXY_COUNT, or all visitors will share the limits of the proxy's address.")
    return "\n".join(lines)


def _lines_for_phones() -> list[str]:
    present = lan.networks()
    shown = lan.preferred(present)
    lines = [f"Phones on this network open {lan.origin_of(shown.address)}/"] if shown else []
    others = [f"{lan.origin_of(network.address)}/" for network in present if network != shown]
    if others:
        lines.append(f"It also answers at {' and '.join(others)}")
        lines.append("If the phones are on one of those networks, pick its address on the class's screen.")
    return lines


def open_in_browser(url: str) -> None:
    """Opens the address from another process, so that no browser blocks the server or takes its terminal."""
    subprocess.Popen(
        [sys.executable, "-m", "webbrowser", "-t", url],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C must stop the server, and not the browser.
    )
