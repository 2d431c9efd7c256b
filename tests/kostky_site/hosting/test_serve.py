import re
import stat

import pytest

from kostky_site.backups import archive
from tests.support.browsers import Browser
from tests.support.commands import assert_stopped_with_one_line, manage, wait_until
from tests.support.players import Player
from tests.support.servers import HOST, Site

pytestmark = pytest.mark.slow

# Runs `serve`, but first has each new worker say how much it finds solved.
SERVE_AND_REPORT = """
import os
from games.rules import distribution, strategy
from kostky_site.cli import main

def report():
    print("strategies:", strategy.perfect.cache_info().currsize, flush=True)
    before = distribution.chances.cache_info().misses
    distribution.share_below(100)
    print("distributions left to solve:", distribution.chances.cache_info().misses - before, flush=True)

os.register_at_fork(after_in_child=report)
main()
"""


def test_it_prints_its_address_and_where_it_has_made_a_new_site(site):
    assert f"Kostky is at http://localhost:{site.port}/\n" in site.output
    assert f"new, empty site in the SQLite database {site.data_dir / 'kostky.sqlite3'}." in site.output


def test_it_backs_the_site_up_and_removes_old_copies_by_itself(site):
    wait_until(lambda: "INFO Saved" in site.output)
    (backup,) = (site.data_dir / "backups").iterdir()
    assert backup.match("daily-????-??-??.jsonl.gz")
    assert archive.site_of(backup)


def test_its_data_is_private(site):
    files = [*site.data_dir.glob("kostky.sqlite3*"), site.data_dir / "secret_key"]
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


@pytest.mark.parametrize("page", ["/", "/admin/login/"])
def test_static_files_are_hashed_compressed_and_cached_for_good(site, page):
    browser = Browser(site.port)
    paths = re.findall(r'"(/static/[^"]+\.(?:css|js))"', browser.get(page).text)
    assert paths
    for answer in map(browser.get, paths):
        assert answer.status == 200
        assert answer.headers["content-encoding"] == "gzip"
        assert "immutable" in answer.headers["cache-control"]


def test_a_database_behind_a_symbolic_link_has_its_log_emptied(tmp_path):
    (tmp_path / "kostky.sqlite3").symlink_to(tmp_path / "elsewhere.db")
    code = (
        "from games.domain import checkpoints; import os; Player.objects.create();"
        f"checkpoints.empty_the_log(); print(os.path.getsize({str(tmp_path / 'elsewhere.db-wal')!r}))"
    )
    manage(tmp_path, "migrate")
    assert manage(tmp_path, "shell", "-v0", "-c", code).stdout == "0\n"


def test_the_game_is_solved_before_a_worker_is_forked(tmp_path):
    with Site(tmp_path, workers=1, command=["-c", SERVE_AND_REPORT, "serve"]) as site:
        assert "strategies: 1\n" in site.output
        assert "distributions left to solve: 0\n" in site.output


def test_the_log_has_a_line_for_each_request_and_nothing_private(site):
    player = Player(site.port)
    player.start()
    player.move()
    room = player.browser.post("/rooms/", {"nickname": player.nickname}).headers["location"]
    assert player.browser.get(room).status == 200
    player.browser.get(f"/admin/login/?next={room}")
    assert site.output.count("POST /rooms/ 302") == 1
    assert "GET /rooms/<str:code>/ 200" in site.output
    assert room.split("/")[2] not in site.output
    for cookie in player.browser.cookies.values():
        assert not cookie or cookie not in site.output


def test_an_https_site_binds_none_of_the_hosts_other_sites_to_https(tmp_path):
    with Site(tmp_path, {"KOSTKY_SITE_URL": "https://kostky.example.org"}, workers=1) as site:
        assert Browser(site.port).get("/").headers["strict-transport-security"] == "max-age=15811200"


@pytest.mark.parametrize(
    ("option", "value", "named"),
    [("--bind", "{taken}", "in use"), ("--bind", "8000", "--bind"), ("--workers", "0", "--workers")],
)
def test_a_taken_port_or_a_bad_option_stops_it_with_one_line(site, tmp_path, option, value, named):
    result = manage(tmp_path, "serve", option, value.format(taken=f"{HOST}:{site.port}"))
    assert_stopped_with_one_line(result)
    assert named in result.stderr
