"""What the compose file names, run without Docker: its commands, and its proxy's configuration."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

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


def compose_config(**variables):
    command = ["docker-compose", "--env-file", os.devnull, "config", "--format", "json"]
    config = subprocess.check_output(command, cwd=ROOT, env=bare_environment(**variables))
    return json.loads(config)


def services(**variables):
    return compose_config(**variables)["services"]


def web_site(new_site, **variables):
    """The services `migrate` and `web`, with their own commands and settings on a database of ours."""
    composed, site = services(**variables), new_site("postgresql")
    site.environment = composed["web"]["environment"] | site.environment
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
    dockerfile = Path(proxy["build"]["context"], proxy["build"]["dockerfile"])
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
