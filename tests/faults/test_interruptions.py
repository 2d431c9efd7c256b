"""Backups, restores and starts that are stopped halfway, or that run out of room."""

import signal
import subprocess
import sys

import pytest

from tests.faults.crowd import shell
from tests.support.browsers import Browser
from tests.support.commands import (
    assert_stopped_with_one_line,
    bare_environment,
    manage,
    running,
    under_ulimit,
)
from tests.support.players import Player
from tests.support.servers import HOST, ROOT, TIMEOUT

# Runs a command, but says so and waits when a backup comes to its first date.
STALLING_BACKUP = """
import time
from kostky_site.backups import archive
from kostky_site.cli import main

def stall(value):
    print("halfway", flush=True)
    time.sleep(600)

archive._as_text = stall
main()
"""
# Runs a command, which is killed when it comes to the function that KILLED_AT names.
KILLED_ON_THE_WAY = """
import os, signal
from unittest.mock import patch
from kostky_site.cli import main

with patch(os.environ["KILLED_AT"], lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL)):
    main()
"""
EARLIER = '{"kostky_backup": 1}'
COUNT_PERMISSIONS = "print(Permission.objects.count())"
MANY_PLAYERS = """
import secrets
players = []
for number in range(9000):
    players.append(Player(tag=number, nickname=secrets.token_hex(99)))
Player.objects.bulk_create(players)
"""


@pytest.fixture
def filled(new_site):
    site = new_site("sqlite")
    shell(site, MANY_PLAYERS)
    return site


@pytest.fixture
def folder(tmp_path):
    """It holds a backup by an earlier release, and nothing else."""
    path = tmp_path / "backups"
    path.mkdir()
    (path / "backup").write_text(EARLIER)
    return path


def contents(folder):
    return {file.name: file.read_text(errors="replace") for file in folder.iterdir()}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_backup_leaves_no_partial_file(filled, folder, stop):
    with running(
        [sys.executable, "-c", STALLING_BACKUP, "backup", folder / "backup"],
        cwd=ROOT,
        env=bare_environment(KOSTKY_DATA_DIR=filled.data_dir),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # Even under nohup.
    ) as process:
        assert process.stdout.readline() == "halfway\n"
        process.send_signal(stop)
        _output, errors = process.communicate(timeout=TIMEOUT)
    assert process.returncode
    assert "Traceback" not in errors
    assert contents(folder) == {"backup": EARLIER}


def test_a_backup_that_runs_out_of_room_says_so_in_one_line(filled, folder):
    result = manage(filled.data_dir, "backup", "-v0", folder / "backup", launcher=under_ulimit("-f 200"))
    assert_stopped_with_one_line(result)
    assert "cannot be written" in result.stderr
    assert contents(folder) == {"backup": EARLIER}


def test_a_restore_that_runs_out_of_room_says_so_in_one_line_and_can_be_repeated(filled, folder, tmp_path):
    filled.run("manage.py", "backup", "-v0", str(folder / "backup"))
    restore = (tmp_path / "new", "restore", "-v0", folder / "backup")
    assert_stopped_with_one_line(manage(*restore, launcher=under_ulimit("-f 2000")))
    assert manage(*restore).returncode == 0


@pytest.mark.parametrize("blocks", [0, 200])
def test_a_first_start_that_runs_out_of_room_says_so_in_one_line_and_can_be_repeated(new_site, blocks):
    site = new_site("sqlite", migrated=False)
    result = manage(site.data_dir, "serve", "--bind", f"{HOST}:0", launcher=under_ulimit(f"-f {blocks}"))
    assert_stopped_with_one_line(result)
    with site:
        Player(site.port).play()


def kill_a_start(site, at):
    command = [sys.executable, "-c", KILLED_ON_THE_WAY, "serve", "--bind", f"{HOST}:0"]
    environment = bare_environment(KOSTKY_DATA_DIR=site.data_dir, KILLED_AT=at, **site.environment)
    assert subprocess.run(command, cwd=ROOT, env=environment, timeout=TIMEOUT).returncode == -signal.SIGKILL


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_start_that_is_killed_after_its_last_migration_loses_no_permission(new_site, database):
    site = new_site(database, migrated=False)
    kill_a_start(site, "django.db.migrations.executor.MigrationExecutor.check_replacements")
    site.start()
    after_the_start = shell(site, COUNT_PERMISSIONS)
    site.run("manage.py", "migrate")
    assert after_the_start == shell(site, COUNT_PERMISSIONS)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_start_that_is_killed_before_it_notes_a_migration_can_be_repeated(new_site, database):
    site = new_site(database, migrated=False)
    site.run("manage.py", "migrate", "contenttypes")
    kill_a_start(site, "django.db.migrations.executor.MigrationExecutor.record_migration")
    with site:
        Player(site.port).play()


def test_a_start_that_is_killed_among_the_static_files_leaves_none_half_written(new_site):
    site = new_site("sqlite")
    kill_a_start(site, "django.contrib.staticfiles.storage.ManifestFilesMixin.save_manifest")
    (site.data_dir / "static/css/site.css").write_text("")
    (site.data_dir / "static/staticfiles.json").write_text('{"paths')
    with site:
        assert (
            Browser(site.port).get("/static/css/site.css").text == (ROOT / "static/css/site.css").read_text()
        )
