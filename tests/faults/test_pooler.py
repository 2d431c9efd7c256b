"""A site behind a real PgBouncer in transaction mode, on a database made as docs/hosting.md says."""

import json
import os
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest

from tests.faults.crowd import playing, shell
from tests.support.browsers import Browser
from tests.support.commands import block_after, manage, running, wait_until
from tests.support.players import Player
from tests.support.servers import HOST, free_port

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="pgbouncer is not installed")

NAMES = (f"club{number}" for number in count())
PASSWORD = "six dice, twenty rolls"
# With round robin, each transaction gets another connection than the last, as on a busy site.
CONFIG = """
[databases]
* = host={host} port={postgres_port}
[pgbouncer]
listen_addr = {host}
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = {folder}/users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""
ITERATE_OVER_200_MB = """
import tracemalloc
from django.db.models import Value
from django.db.models.functions import Repeat
from games.domain import steps

Player.objects.bulk_create(map(Player, range(1000, 101_000), range(100_000)), 5000)
tracemalloc.start()
rows = 0
for row in steps.in_pages(Player.objects.annotate(text=Repeat(Value("x"), 2000)).order_by("pk")):
    rows += 1
print(rows, tracemalloc.get_traced_memory()[1])
"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@pytest.fixture
def pooled_url(cluster):
    name = next(NAMES)
    statements = block_after("From SQLite to PostgreSQL", "sql", "hosting.md").replace("kostky", name)
    with psycopg.connect(cluster.url, autocommit=True) as database:
        for statement in statements.splitlines():
            database.execute(statement)
    port = free_port()
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        folder.chmod(0o755)
        (folder / "users").write_text(f'"{name}" ""\n')
        config = folder / "pgbouncer.ini"
        config.write_text(CONFIG.format(host=HOST, port=port, postgres_port=cluster.port, folder=folder))
        with running([PGBOUNCER, "--quiet", config], user=cluster.owner):
            wait_until(lambda: is_listening(port))
            yield f"postgres://{name}@{HOST}:{port}/{name}?server_side_binding=false"


@pytest.fixture
def pooled(new_site, pooled_url):
    return new_site("sqlite", environment={"DATABASE_URL": pooled_url, "KOSTKY_STARTS_PER_HOUR": "0"})


def forty_times(fetch):
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(lambda _: fetch().text, range(40)))


def test_every_download_and_export_is_whole_while_a_crowd_plays(pooled):
    pooled.start()
    player = Player(pooled.port)
    player.play()
    shell(pooled, f"User.objects.create_superuser('admin', password={PASSWORD!r})")
    admin = Browser(pooled.port)
    admin.get("/admin/login/")
    admin.post("/admin/login/", {"username": "admin", "password": PASSWORD})
    export = {"action": "export_csv", "select_across": 1, "_selected_action": 1, "index": 0}

    with playing(pooled, size=2) as crowd:
        downloads = forty_times(lambda: Browser(pooled.port, player.browser.cookies).get("/me/data.json"))
        exports = forty_times(
            lambda: Browser(pooled.port, admin.cookies).post("/admin/scores/entry/", export)
        )
    assert not crowd.refusals
    for download in downloads:
        assert len(json.loads(download)["games"]) == 1
    for table in exports:
        assert table.startswith("\N{BYTE ORDER MARK}")
        assert player.game_url.split("/")[2] in table


def test_the_commands_work_through_it(pooled, new_site, tmp_path):
    backup = str(tmp_path / "backup")
    with new_site("sqlite") as old:
        Player(old.port).play()
        old.run("manage.py", "backup", backup)
    for command in (["restore", backup], ["rebuild_boards"], ["audit"], ["backup", backup]):
        assert manage(pooled.data_dir, *command, **pooled.environment).returncode == 0


def test_iterating_holds_only_a_small_part_of_the_rows_in_memory(pooled):
    pooled.run("manage.py", "migrate")
    rows, peak_bytes = map(int, shell(pooled, ITERATE_OVER_200_MB).split())
    assert rows == 100_000
    assert peak_bytes < 30_000_000
