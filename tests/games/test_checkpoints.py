import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from django.db import connection

from games.domain import checkpoints, steps
from games.models import Player
from kostky_site.hosting.sweeping import sweep
from tests.support.visitors import Visitor

NAME = "Xaverius Quido"

pytestmark = pytest.mark.django_db(transaction=True)


def is_readable(text):
    """In SQLite's files. PostgreSQL's are out of reach, so there only the rows are looked at."""
    if connection.vendor != "sqlite":
        return Player.objects.filter(nickname=text).exists()
    database = Path(connection.settings_dict["NAME"])
    # In another process: closing a file here would drop this process's SQLite locks on it.
    files = subprocess.run(["cat", database, f"{database}-wal"], capture_output=True).stdout
    return text.lower().encode() in files.lower()


@pytest.mark.slow
def test_a_deleted_players_name_is_gone_from_the_files_at_once():
    visitor = Visitor()
    visitor.start(NAME)
    visitor.finish()
    visitor.enter()
    assert is_readable(NAME)
    visitor.post("/me/delete/", {"confirm": visitor.player.tag})
    assert not is_readable(NAME)


def log_bytes():
    return Path(f"{connection.settings_dict['NAME']}-wal").stat().st_size


def write_six_megabytes():
    for _ in range(6):
        Player.objects.create(nickname="x" * 1024 * 1024)


@contextmanager
def reading_as_a_backup_does():
    with closing(connection.copy()) as reader, reader.cursor() as cursor:
        cursor.execute("BEGIN")
        cursor.execute("SELECT count(*) FROM games_player")
        yield


@pytest.mark.slow
def test_a_name_that_is_deleted_during_a_backup_is_gone_after_the_next_sweep():
    Player.objects.create(nickname=NAME)
    with reading_as_a_backup_does():
        Player.objects.all().delete()
        checkpoints.empty_the_log()
    sweep()
    assert not is_readable(NAME)


@pytest.mark.sqlite
@pytest.mark.parametrize("work", [lambda: Visitor().start(), steps.give_way], ids=["a request", "a big job"])
def test_sqlite_makes_no_checkpoint_by_itself_and_yet_the_log_stays_short(monkeypatch, work):
    monkeypatch.setattr(checkpoints, "_next_try", 0)
    checkpoints.empty_the_log()
    write_six_megabytes()
    assert log_bytes() > 6 * 1024 * 1024
    work()
    assert log_bytes() < 1024 * 1024


@pytest.mark.sqlite
def test_no_checkpoint_begins_while_another_connection_writes():
    Player.objects.create(nickname=NAME)
    database = Path(connection.settings_dict["NAME"])
    copied_at = database.stat().st_mtime_ns
    with closing(connection.copy()) as writer:
        writer.cursor().execute("BEGIN IMMEDIATE")
        checkpoints.empty_the_log()
    assert database.stat().st_mtime_ns == copied_at
    checkpoints.empty_the_log()
    assert log_bytes() == 0
