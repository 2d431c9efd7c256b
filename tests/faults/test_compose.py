"""What the compose file names, run without Docker: its commands, and its proxy's configuration."""

import json
import os
import shutil
import signal
import ssl
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPSConnection

import pytest

from kostky_site.backups import archive
from tests.faults.crowd import playing, shell
from tests.support.browsers import Browser
from tests.support.commands import bare_environment, manage, wait_until
from tests.support.servers import HOST, ROOT, TIMEOUT, free_port

pytestmark = [
    pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")
    for program in ("docker-compose", "caddy")
]
TOKEN = "5eed" * 8


def services(**variables):
    command = ["docker-compose", "--env-file", os.devnull, "config", "--format", "json"]
    config = subprocess.check_output(command, cwd=ROOT, env=bare_environment(**variables))
    return json.loads(config)["services"]


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def web_site(new_site, **variables):
    """The services `migrate` and `web`, with their own commands and settings on a database of ours."""
    composed, site = services(**variables), new_site("postgresql")
    site.environment = composed["web"]["environment"] | site.environment
    assert manage(site.data_dir, *composed["migrate"]["command"][1:], **site.environment).returncode == 0
    site.command = ["manage.py", *composed["web"]["command"][1:]]
    site.start()
    return site


@contextmanager
def caddy(folder, site, port, address):
    """The Caddyfile as it is, but for its ports, which move to loopback. Gives the log's path."""
    adapt = ["caddy", "adapt", "--config", ROOT / "deploy" / "Caddyfile"]
    text = subprocess.check_output(adapt, env=bare_environment(SITE=address), text=True)
    assert '"name":"web","port":"8000"' in text
    config = json.loads(text.replace('"name":"web","port":"8000"', f'"name":"{HOST}","port":"{site.port}"'))
    (server,) = config["apps"]["http"]["servers"].values()
    server.update(listen=[f"{HOST}:{port}"], automatic_https={"disable_redirects": True})
    config["logging"]["logs"]["default"]["level"] = "DEBUG"  # So that every line that it can write is seen.
    config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    (folder / "caddy.json").write_text(json.dumps(config))
    log, home = folder / "caddy.log", bare_environment(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
    with (
        log.open("w") as file,
        running(["caddy", "run", "--config", folder / "caddy.json"], env=home, stderr=file),
    ):
        wait_until(lambda: "serving initial configuration" in log.read_text())
        yield log


def test_only_the_proxy_is_published_and_everything_comes_back_with_capped_logs():
    composed = services()
    assert [name for name, service in composed.items() if "ports" in service] == ["proxy"]
    lasting = {name for name, service in composed.items() if service["restart"] == "unless-stopped"}
    assert lasting == {"db", "web", "proxy", "backup"}
    assert all(service["logging"]["options"]["max-size"] for service in composed.values())


def test_with_nothing_set_games_are_played_through_the_proxy(new_site, tmp_path):
    site, port = web_site(new_site), free_port()
    with caddy(tmp_path, site, port, services()["proxy"]["environment"]["SITE"]) as log:
        with playing(site, through=port):
            site.restart()
        site.stop()
        assert Browser(port).get(f"/link/{TOKEN}/").status == 503
    assert "connection refused" in log.read_text()
    assert TOKEN not in log.read_text()


def test_with_an_https_address_cookies_are_secure_and_the_clients_address_cannot_be_forged(
    new_site, tmp_path
):
    port = free_port()
    address = f"https://localhost:{port}"
    site = web_site(new_site, KOSTKY_SITE_URL=address)
    proxy = services(KOSTKY_SITE_URL=address)["proxy"]
    with caddy(tmp_path, site, port, proxy["environment"]["SITE"]) as log:
        wait_until(lambda: "certificate obtained" in log.read_text())
        trust = ssl.create_default_context(cafile=next(tmp_path.rglob("root.crt")))
        client = HTTPSConnection("localhost", port, context=trust, timeout=TIMEOUT)
        wait_until(lambda: shakes_hands(client))
        headers = {
            "Origin": address,
            "Cookie": f"csrftoken={TOKEN}",
            "X-CSRFToken": TOKEN,
            "X-Forwarded-For": "192.0.2.66",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        for path, body, status in [
            ("/games/", "nickname=Eva", 302),
            ("/admin/login/", "username=a&password=b", 200),
        ]:
            client.request("POST", path, body, headers)
            answer = client.getresponse()
            answer.read()
            assert answer.status == status
            assert "max-age=" in answer.headers["Strict-Transport-Security"]
            assert {"; Secure" in cookie for cookie in answer.headers.get_all("Set-Cookie")} == {True}
    assert shell(site, "print(AccessAttempt.objects.get().ip_address)").strip() == HOST


def shakes_hands(client):
    try:
        client.connect()
    except ssl.SSLError:
        return False
    return True


def test_the_backup_service_keeps_the_last_seven_days(new_site, tmp_path):
    site, folder, programs = web_site(new_site), tmp_path / "backups", tmp_path / "bin"
    folder.mkdir()
    programs.mkdir()
    (programs / "kostky").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{ROOT}/manage.py" "$@"\n')
    (programs / "kostky").chmod(0o700)
    old = [folder / f"daily-2020-01-0{day}.jsonl.gz" for day in range(1, 9)]
    for file in [*old, folder / "by-hand.jsonl.gz"]:
        file.touch()
    path = os.pathsep.join(map(str, [programs, ROOT / "deploy", os.defpath]))
    environment = bare_environment(PATH=path, KOSTKY_DATA_DIR=site.data_dir, **site.environment)
    with running([services()["backup"]["command"][0], folder], env=environment):
        wait_until(lambda: not old[0].exists() and not old[1].exists())
    *kept, today = sorted(folder.iterdir())
    assert kept == [folder / "by-hand.jsonl.gz", *old[2:]]
    assert archive.read(today)[0]["rows"]
