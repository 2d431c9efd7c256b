"""`serve --lan` in a network namespace of its own, which has only the networks that a test makes."""

import os
import pty
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.commands import (
    assert_stopped_with_one_line,
    bare_environment,
    manage,
    running,
    wait_until,
)
from tests.support.servers import ROOT, TIMEOUT

pytestmark = [
    pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")
    for program in ("unshare", "nsenter", "ip", "curl")
]
TOKEN = "a" * 32
LAPTOP = {"docker0": "172.17.0.1/16", "tun0": "10.8.0.2/24", "eth0": "192.168.7.2/24", "wlan0": "10.1.2.3/16"}


def namespace(connected, unplugged=()):
    """A launcher that gives its program these interfaces, each with its address."""
    steps = ["ip link set lo up"]
    for name, address in [*connected.items(), *unplugged]:
        steps += [
            f"ip link add name {name} type veth peer name {name}-far",
            f"ip address add {address} dev {name}",
            f"ip link set {name} up",
        ]
    for name in connected:
        steps += [f"ip link set {name}-far up", f"until ip link show {name} | grep -q 'state UP'; do :; done"]
    return ["unshare", "-rn", "sh", "-ec", "; ".join([*steps, 'exec "$@"']), "sh"]


@pytest.fixture
def start(tmp_path):
    """Runs what `make class` runs, and gives the server and what it has printed."""

    def run(**variables):
        recipe = subprocess.check_output(["make", "--dry-run", "class"], cwd=ROOT, text=True)
        (line,) = [line for line in recipe.splitlines() if "manage.py" in line]
        command = [*namespace(LAPTOP), sys.executable, *line.split()[1:], "--workers", "1"]
        environment = bare_environment(KOSTKY_DATA_DIR=tmp_path, **variables)
        output = tmp_path / "output"
        with output.open("w") as file:
            server = stack.enter_context(running(command, cwd=ROOT, env=environment, stdout=file))
        wait_until(lambda: "Kostky is at" in output.read_text() or server.poll() is not None)
        return server, output.read_text()

    with ExitStack() as stack:
        yield run


def inside(server, *command):
    """Runs a command in the server's namespace, and returns its output."""
    enter = ["nsenter", "--target", str(server.pid), "--user", "--net", "--preserve-credentials"]
    return subprocess.check_output([*enter, *command], text=True, timeout=TIMEOUT)


def post(server, origin, path, fields, jar):
    """Sends a form as a browser on the server's machine does, and returns the page that it leads to."""
    curl = [
        "curl",
        "--silent",
        "--fail",
        "--location",
        "--noproxy",
        "*",
        "--cookie",
        jar,
        "--cookie-jar",
        jar,
    ]
    form = ["--header", f"Origin: {origin}", "--cookie", f"csrftoken={TOKEN}"]
    form += ["--data", f"{fields}&csrfmiddlewaretoken={TOKEN}"]
    return inside(server, *curl, *form, f"{origin}{path}")


def make_a_room(server, origin, jar):
    return post(server, origin, "/rooms/", "nickname=Eva", jar)


def origins_of_room_links(page):
    return set(re.findall(r"(http://[^/\s]+)/rooms/\w+/", page))


def test_links_lead_to_the_likeliest_address_and_forms_work_on_every_one(start, tmp_path):
    server, greeting = start(KOSTKY_SITE_URL="http://192.168.99.9:8000")  # Last week's address.
    printed = re.findall(r"http://([\w.]+):8000/", greeting)
    assert printed == ["localhost", "10.1.2.3", "192.168.7.2", "10.8.0.2", "172.17.0.1"]
    for host in printed:
        page = make_a_room(server, f"http://{host}:8000", tmp_path / "jar")
        assert origins_of_room_links(page) == {"http://10.1.2.3:8000"}


def test_the_teacher_can_choose_another_of_the_networks_and_another_port(start, tmp_path):
    server, greeting = start(KOSTKY_SITE_URL="http://192.168.7.2:8080", KOSTKY_BIND="127.0.0.1:8080")
    assert "Phones on this network open http://192.168.7.2:8080/" in greeting
    page = make_a_room(server, "http://localhost:8080", tmp_path / "jar")
    assert origins_of_room_links(page) == {"http://192.168.7.2:8080"}


def test_links_follow_a_change_of_network_and_the_teachers_pick(start, tmp_path):
    server, _greeting = start()
    jar = tmp_path / "jar"
    inside(server, "sh", "-ec", "ip address flush dev wlan0; ip address add 10.9.9.9/24 dev wlan0")
    for origin in ("http://10.9.9.9:8000", "http://localhost:8000"):
        page = make_a_room(server, origin, jar)
        assert origins_of_room_links(page) == {"http://10.9.9.9:8000"}
    room = re.search(r":8000(/rooms/\w+/)", page)[1]
    page = post(server, origin, "/address/", f"address=192.168.7.2&next={room}", jar)
    assert origins_of_room_links(page) == {"http://192.168.7.2:8000"}


def test_from_a_terminal_it_opens_localhost_in_the_browser(tmp_path):
    opened = tmp_path / "opened"
    environment = bare_environment(KOSTKY_DATA_DIR=tmp_path, BROWSER=f"sh -c 'echo $0 >{opened}' %s")
    command = [*namespace(LAPTOP), sys.executable, "manage.py", "serve", "--lan", "--workers", "1"]
    window, terminal = pty.openpty()
    with os.fdopen(window), os.fdopen(terminal), running(command, cwd=ROOT, env=environment, stdout=terminal):
        wait_until(lambda: opened.exists() and opened.read_text())
    assert opened.read_text() == "http://localhost:8000/\n"


def test_with_no_network_it_says_so(tmp_path):
    result = manage(
        tmp_path, "serve", "--lan", launcher=namespace({}, unplugged=[("eth0", "192.168.7.2/24")])
    )
    assert_stopped_with_one_line(result)
    assert "no network" in result.stderr


@pytest.mark.parametrize("setting", [{"KOSTKY_SITE_URL": "https://a.example"}, {"KOSTKY_PROXY_COUNT": 1}])
def test_a_site_behind_a_proxy_is_not_opened_to_the_network(tmp_path, setting):
    result = manage(tmp_path, "serve", "--lan", launcher=namespace(LAPTOP), **setting)
    assert_stopped_with_one_line(result)
    assert next(iter(setting)) in result.stderr
