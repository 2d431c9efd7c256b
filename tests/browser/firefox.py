"""Debian's Firefox, driven by its own Marionette protocol. Playwright drives only a build of its own.

A message is its length, a colon and JSON: [0, id, command, arguments], answered by [1, id, error, result].
"""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

PATIENCE = 60
"""Seconds, for Firefox to start and for an element to appear."""
PREFERENCES = {"marionette.port": 0, "intl.accept_languages": "en"}
"""With port 0, Firefox picks a free one and writes it into its profile."""


class Firefox:
    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._read()  # Its greeting.
        timeouts = {"implicit": PATIENCE * 1000}
        self.call("NewSession", timeouts=timeouts)

    def call(self, command, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _kind, _id, error, result = self._read()
        assert not error, f"{command} {arguments}: {error['message']}"
        return result.get("value") if isinstance(result, dict) else result

    def _read(self):
        length = b""
        while not length.endswith(b":"):
            byte = self._stream.read(1)
            assert byte, "Firefox hung up"
            length += byte
        return json.loads(self._stream.read(int(length[:-1])))

    def goto(self, url):
        self.call("Navigate", url=url)

    def wait_for(self, selector):
        """The id of the first such element, once there is one."""
        (element,) = self.call("FindElement", using="css selector", value=selector).values()
        return element

    def click(self, selector):
        self.call("ElementClick", id=self.wait_for(selector))

    def type(self, selector, text):
        self.call("ElementSendKeys", id=self.wait_for(selector), text=text)

    def attribute(self, selector, name):
        return self.call("GetElementAttribute", id=self.wait_for(selector), name=name)

    def has(self, selector):
        script = "return document.querySelector(arguments[0]) !== null"
        return self.call("ExecuteScript", script=script, args=[selector])


@contextmanager
def running(program, profile):
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            address = ("127.0.0.1", _port(profile / "MarionetteActivePort"))
            with socket.create_connection(address, 2 * PATIENCE) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()


def _port(file):
    deadline = time.monotonic() + PATIENCE
    while not (file.exists() and file.read_text()):
        assert time.monotonic() < deadline, "Firefox did not start"
        time.sleep(0.1)
    return int(file.read_text())
