"""What the compose file names, run without Docker: its commands, and its proxy's configuration."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from kostky_site.backups import archive
from tests.faults.caddy import caddy, https_client
from tests.faults.crowd import playing, shell
from tests.support.browsers import Browser
from tests.support.commands import assert_stopped_with_one_line, bare_environment, manage, running, wait_until
from tests.support.servers import HOST, ROOT, free_port

pytestmark = [
    pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")
    for program in ("docker-compose", "caddy")
]
TOKEN = "5eed" * 8


def compose_config(env_file=b"", **variables):
    """In a folder of its own, away from the checkout's .env."""
    with TemporaryDirectory() as folder:
        shutil.copy(ROOT / "docker-compose.yml", folder)
        if env_file:
            Path(folder, ".env").write_bytes(env_file)
        command = ["docker-compose", "config", "--format", "json"]
        return json.loads(subprocess.check_output(command, cwd=folder, env=bare_environment(**variables)))


def settings_of(service):
    """Without the container's own folder and port. `config` doubles each $."""
    settings = {name: value.replace("$$", "$") for name, value in service["environment"].items()}
    del settings["KOSTKY_DATA_DIR"], settings["KOSTKY_BIND"]
    return settings


def services(**variables):
    return compose_config(**variables)["services"]


def web_site(new_site, **variables):
    """The services `migrate` and `web`, with their own commands and settings on a database of ours."""
    composed, site = services(**variables), new_site("postgresql", migrated=False)
    site.environment = settings_of(composed["web"]) | site.environment
    assert manage(site.data_dir, *composed["migrate"]["command"][1:], **site.environment).returncode == 0
    site.command = ["manage.py", *composed["web"]["command"][1:]]
    site.start()
    return site


def start_proxy(*command, **variables):
    """Runs a command as the proxy's container would run Caddy."""
    environment = bare_environment(**services(**variables)["proxy"]["environment"])
    return subprocess.run(
        [ROOT / "deploy/start-proxy", *command], env=environment, capture_output=True, text=True
    )


def adapted(**variables):
    """The Caddyfile as Caddy reads it, in JSON."""
    result = start_proxy("caddy", "adapt", "--config", ROOT / "deploy/Caddyfile", **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout


def proxy_before(site, folder, port, **variables):
    text = adapted(**variables)
    assert '"name":"web","port":"8000"' in text
    text = text.replace('"name":"web","port":"8000"', f'"name":"{HOST}","port":"{site.port}"')
    return caddy(folder, text, port)


def test_only_the_proxy_is_published_and_everything_comes_back_with_capped_logs():
    composed = services()
    assert [name for name, service in composed.items() if "ports" in service] == ["proxy"]
    lasting = {name for name, service in composed.items() if service["restart"] == "unless-stopped"}
    assert lasting == {"db", "web", "proxy", "backup"}
    assert all(service["logging"]["options"]["max-size"] for service in composed.values())


def test_visitors_over_ipv6_keep_their_address_and_reach_replicas_that_listen_on_ipv4():
    assert compose_config()["networks"]["default"]["enable_ipv6"] is True
    assert '"versions":{"ipv4":true}' in adapted()


def test_the_caddyfile_is_built_into_the_proxy_so_that_an_upgrade_loads_it():
    proxy = services()["proxy"]
    dockerfile = Path(ROOT, Path(proxy["build"]["context"]).name, proxy["build"]["dockerfile"])
    assert "COPY Caddyfile /etc/caddy/Caddyfile" in dockerfile.read_text()
    assert [volume["target"] for volume in proxy["volumes"]] == ["/data"]


@pytest.mark.parametrize(
    ("variables", "port", "protocols"),
    [
        ({}, 80, {"tcp"}),
        ({"HTTP_PORT": 8080}, 8080, {"tcp"}),
        ({"KOSTKY_SITE_URL": "HTTPS://Kostky.example.org/"}, 443, {"tcp", "udp"}),
        ({"KOSTKY_SITE_URL": "https://kostky.example.org:8443/", "HTTPS_PORT": 8443}, 8443, {"tcp", "udp"}),
        ({"KOSTKY_SITE_URL": "http://192.168.1.5:8000", "HTTP_PORT": 8000}, 8000, {"tcp"}),
        ({"KOSTKY_SITE_URL": "http://[fd00::5]"}, 80, {"tcp"}),
    ],
)
def test_caddy_listens_where_a_port_is_published(variables, port, protocols):
    (server,) = json.loads(adapted(**variables))["apps"]["http"]["servers"].values()
    assert server["listen"] == [f":{port}"]
    ports = services(**variables)["proxy"]["ports"]
    assert {one["protocol"] for one in ports if one["target"] == int(one["published"]) == port} == protocols


@pytest.mark.parametrize(
    ("address", "advice"),
    [("https://kostky.example.org:8443", "HTTPS_PORT=8443"), ("http://192.168.1.5:8000/", "HTTP_PORT=8000")],
)
def test_an_address_whose_port_is_not_published_stops_the_proxy_with_one_line(address, advice):
    result = start_proxy("true", KOSTKY_SITE_URL=address)
    assert_stopped_with_one_line(result)
    assert advice in result.stderr


def test_with_nothing_set_games_are_played_through_the_proxy(new_site, tmp_path):
    site, port = web_site(new_site), free_port()
    with proxy_before(site, tmp_path, port) as log:
        with playing(site, through=port):
            site.restart()
        redirect = Browser(port).get(f"/rooms/{TOKEN}")
        assert TOKEN in redirect.headers["location"]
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
    with proxy_before(site, tmp_path, port, KOSTKY_SITE_URL=address, HTTPS_PORT=port):
        client = https_client(tmp_path, port)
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


def test_the_backup_service_writes_todays_backup(new_site, tmp_path):
    site, folder, programs = new_site("postgresql"), tmp_path / "backups", tmp_path / "bin"
    programs.mkdir()
    (programs / "kostky").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{ROOT}/manage.py" "$@"\n')
    (programs / "kostky").chmod(0o700)
    service = services()["backup"]
    settings = settings_of(service) | site.environment
    environment = bare_environment(PATH=f"{programs}:{os.defpath}", KOSTKY_DATA_DIR=site.data_dir, **settings)
    command = [word.replace("/backups", str(folder)) for word in service["command"]]
    with running(command, env=environment):
        wait_until(lambda: list(folder.glob("daily-*")))
    assert archive.site_of(*folder.iterdir())


@pytest.mark.parametrize("name", ["migrate", "web"])
def test_the_copy_before_a_migration_lands_in_the_hosts_folder_of_backups(name):
    composed = services()
    (hosts_folder,) = [volume["source"] for volume in composed["backup"]["volumes"]]
    mounts = {volume["target"]: volume["source"] for volume in composed[name]["volumes"]}
    assert mounts[composed[name]["environment"]["KOSTKY_DATA_DIR"] + "/backups"] == hosts_folder
    assert {"backup-folder", "settings"} <= set(composed["migrate"]["depends_on"])


def check_settings(folder, content):
    """Runs the service `settings` on a file with this content."""
    (folder / ".env").write_bytes(content)
    service = services(env_file=content)["settings"]
    _python, *arguments = (word.replace("/checkout", str(folder)) for word in service["command"])
    variables = {name: value.replace("$$", "$") for name, value in service.get("environment", {}).items()}
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=ROOT, env=bare_environment(**variables), capture_output=True, text=True
    )


ENV_FILE = """\ufeff# Our club\r
KOSTKY_SITE_URL = https://kostky.example.org\r
export KOSTKY_CONTACT="Žofie #kostky" # ask her\r
KOSTKY_SECRET_KEY='a$b c, and some more'\r
KOSTKY_STARTS_PER_HOUR=7\t# a few\r
KOSTKY_HOLD_FLAGGED= # not yet\r
S3_SECRET_KEY=a$b\r
DATABASE_URL=postgres://club@elsewhere/club\r
"""
PRINT_SETTINGS = """
from django.conf import settings

print(settings.KOSTKY_SITE_URL, settings.KOSTKY_CONTACT, settings.SECRET_KEY, sep="|", end="|")
print(settings.KOSTKY_STARTS_PER_HOUR, settings.KOSTKY_HOLD_FLAGGED, sep="|", end="|")
print(settings.DATABASES["default"]["HOST"])
"""


def test_one_file_means_the_same_to_compose_and_to_kostky(tmp_path):
    assert check_settings(tmp_path, ENV_FILE.encode()).returncode == 0
    for variables in [
        {"KOSTKY_ENV_FILE": tmp_path / ".env"},
        settings_of(services(env_file=ENV_FILE.encode())["web"]),
    ]:
        result = manage(tmp_path, "shell", "--no-imports", "--command", PRINT_SETTINGS, **variables)
        assert (
            result.stdout
            == "https://kostky.example.org|Žofie #kostky|a$b c, and some more|7|False|elsewhere\n"
        )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"KOSTKY_HOLD_FLAGED=true", "KOSTKY_HOLD_FLAGGED?"),
        (b"HTTP_PORT=8080\nPOSTGRES_PASWORD=letters", "line 2: POSTGRES_PASWORD is no setting"),
        (b"DATABSE_URL=postgres://db/club", "DATABASE_URL?"),
        (b"SITE_URL=https://kostky.example.org", "KOSTKY_SITE_URL?"),
        (b"KOSTKY_SECRET_KEY=long-enough-without-it$Zp9", "has a $"),
        (b"KOSTKY_CONTACT=Jan, kabinet #12", "would end at its #"),
        (rb"KOSTKY_SECRET_KEY='a-long-key-with-two\\backslashes'", "Compose reads"),
        ("KOSTKY_CONTACT=Žofie".encode("cp1250"), "UTF-8"),
    ],
)
def test_a_line_that_compose_would_misread_or_pass_over_stops_the_start(tmp_path, line, cause):
    result = check_settings(tmp_path, line)
    assert_stopped_with_one_line(result)
    assert cause in result.stderr
