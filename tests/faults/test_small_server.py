"""The sequence for a small server in docs/hosting.md, run in a folder that stands for the machine.

What needs root is only noted: packages, users, owners and systemctl. The test runs the units' commands.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest

from kostky_site.backups import archive
from tests.faults.caddy import caddy, https_client
from tests.support.commands import bare_environment, block_after, running, wait_until
from tests.support.servers import HOST, ROOT, Site, free_port

pytestmark = [
    pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")
    for program in ("caddy", "systemd-analyze")
]
SYSTEM_FOLDER = re.compile(r"(?<![\w.])/(?=etc/|opt/|var/|usr/local/)")
PACKAGE = [
    "README.md",
    "pyproject.toml",
    "requirements.txt",
    "games",
    "kostky_site",
    "scores",
    "static",
    "templates",
]
STAND_INS = {
    **dict.fromkeys(["apt-get", "useradd", "chown", "systemctl"], 'echo "${0##*/} $*" >>"$NOTES"'),
    "id": "echo 1000",
    "python3": f'exec "{sys.executable}" "$@"',
}


class Machine:
    def __init__(self, root):
        self.root = root
        self.checkout = root / "checkout"
        self.port = free_port()
        for folder in ("etc/caddy", "etc/systemd/system", "usr/local/bin", "bin", "checkout/deploy/server"):
            (root / folder).mkdir(parents=True)
        for name in PACKAGE:
            (self.checkout / name).symlink_to(ROOT / name)
        for file in (ROOT / "deploy/server").iterdir():
            (self.checkout / file.relative_to(ROOT)).write_text(self.moved(file.read_text()))
        for name, script in STAND_INS.items():
            (root / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (root / "bin" / name).chmod(0o700)
        self.environment = bare_environment(
            PATH=f"{root}/usr/local/bin:{root}/bin:{os.environ['PATH']}",
            NOTES=root / "notes",
            KOSTKY_BIND=f"{HOST}:{self.port}",
            DJANGO_SUPERUSER_PASSWORD="six dice, twenty rolls",
        )

    def moved(self, text):
        return SYSTEM_FOLDER.sub(f"{self.root}/", text).replace("127.0.0.1:8000", f"{HOST}:{self.port}")

    def run(self, *command):
        return subprocess.check_output(command, cwd=self.checkout, env=self.environment, text=True)

    def command_of(self, unit):
        text = (self.root / "etc/systemd/system" / unit).read_text()
        return re.search(r"^ExecStart=(.*)", text, re.MULTILINE)[1].split()


def test_the_sequence_gives_a_site_on_https_with_an_admin_and_a_backup(tmp_path):
    machine = Machine(tmp_path)
    sequence = machine.moved(block_after("A small server", "sh", "hosting.md"))
    sequence = sequence.replace("domain=kostky.example.org", "domain=localhost")
    sequence = sequence.replace("createsuperuser", "createsuperuser --noinput --username admin --email ''")
    (tmp_path / "etc/caddy/Caddyfile").write_text("the host's own")
    machine.run("sh", "-euc", sequence)
    assert (tmp_path / "etc/caddy/Caddyfile.~1~").read_text() == "the host's own"
    with (tmp_path / "etc/kostky.env").open("a") as settings:
        settings.write('KOSTKY_CONTACT = "Žofie"\r\n')

    (tmp_path / "usr/local/bin/daily-backups").touch()
    machine.run("sh", "-euc", machine.moved(block_after("Upgrading", "sh", "hosting.md")))
    assert [script.name for script in (tmp_path / "usr/local/bin").iterdir()] == ["kostky"]

    units = list((tmp_path / "etc/systemd/system").iterdir())
    machine.run("systemd-analyze", "verify", *units)
    assert "systemctl enable --now kostky.service kostky-backup.timer" in (tmp_path / "notes").read_text()

    port = free_port()
    adapted = machine.run("caddy", "adapt", "--config", tmp_path / "etc/caddy/Caddyfile")
    with (
        running(machine.command_of("kostky.service"), env=machine.environment),
        caddy(tmp_path, adapted, port),
    ):
        wait_until(Site(tmp_path, port=machine.port).answers)
        client = https_client(tmp_path, port)
        client.request("GET", "/privacy/")
        answer = client.getresponse()
        assert answer.status == 200
        assert "Žofie" in answer.read().decode()
        assert "max-age=" in answer.headers["Strict-Transport-Security"]
        machine.run(*machine.command_of("kostky-backup.service"))

    assert "no issues" in machine.run("kostky", "check", "--deploy")
    assert machine.run("kostky", "--version") == machine.run(sys.executable, ROOT / "manage.py", "--version")
    (backup,) = (tmp_path / "var/backups/kostky").iterdir()
    _header, lines = archive.read(backup)
    assert [line["rows"] for line in lines if isinstance(line, dict) and line["model"] == "auth.user"] == [1]
