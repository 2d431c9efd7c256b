"""A real Caddy on loopback."""

import json
import ssl
from contextlib import contextmanager
from http.client import HTTPSConnection

from tests.support.commands import bare_environment, running, wait_until
from tests.support.servers import HOST, TIMEOUT


@contextmanager
def caddy(folder, adapted, port):
    """Runs an adapted Caddyfile as it is, but for its ports, which move to loopback. Gives the log's path."""
    config = json.loads(adapted)
    (server,) = config["apps"]["http"]["servers"].values()
    server.update(listen=[f"{HOST}:{port}"], automatic_https={"disable_redirects": True})
    config["admin"] = {"disabled": True}
    config["logging"]["logs"]["default"]["level"] = "DEBUG"  # So that every line that it can write is seen.
    config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    (folder / "caddy.json").write_text(json.dumps(config))
    log = folder / "caddy.log"
    environment = bare_environment(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
    command = ["caddy", "run", "--config", folder / "caddy.json"]
    with log.open("w") as file, running(command, env=environment, stderr=file):
        wait_until(lambda: "serving initial configuration" in log.read_text())
        yield log


def https_client(folder, port):
    """A connection to the Caddy of that folder, once it has made its certificate for localhost."""
    wait_until(lambda: "certificate obtained" in (folder / "caddy.log").read_text())
    trust = ssl.create_default_context(cafile=next(folder.rglob("root.crt")))
    client = HTTPSConnection("localhost", port, context=trust, timeout=TIMEOUT)
    wait_until(lambda: _shakes_hands(client))
    return client


def _shakes_hands(client):
    try:
        client.connect()
    except ssl.SSLError:
        return False
    return True
