"""The copy that is saved before a database is migrated."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from kostky_site.backups import archive
from tests.support.commands import assert_stopped_with_one_line, manage
from tests.support.servers import HOST, ROOT

pytestmark = pytest.mark.slow
EARLIER = ROOT / "tests/fixtures/format-3"


@pytest.fixture
def data(tmp_path):
    """The data folder of an earlier release."""
    (tmp_path / "kostky.sqlite3").write_bytes(gzip.decompress((EARLIER / "kostky.sqlite3.gz").read_bytes()))
    return tmp_path


def query(data, sql):
    with closing(sqlite3.connect(data / "kostky.sqlite3", isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def migrations_of(data):
    return sorted(map(list, query(data, "SELECT app, name FROM django_migrations")))


def test_the_copy_has_the_earlier_releases_tables_and_is_made_only_once(data):
    before = migrations_of(data)
    output = manage(data, "migrate", "-v0").stdout
    (copy,) = (data / "backups").iterdir()
    assert copy.name.startswith("before-")
    assert str(copy) in output
    assert archive.read(copy)[0]["migrations"] == before != migrations_of(data)
    assert manage(data, "migrate", "-v0").stdout == ""
    assert list((data / "backups").iterdir()) == [copy]


def test_after_an_interrupted_upgrade_the_host_is_sent_to_the_first_copy(data):
    (data / "backups").mkdir()
    of_an_earlier_upgrade = data / "backups/before-migration-2020-01-01.jsonl.gz"
    archive.write(
        of_an_earlier_upgrade, [{"kostky_backup": 1, "migrations": [], "upgrade_to": ["games.0001"]}]
    )
    assert "The earlier release can restore it." in manage(data, "migrate", "kostky_site").stdout
    (first,) = set((data / "backups").iterdir()) - {of_an_earlier_upgrade}
    output = manage(data, "migrate").stdout
    assert f"can restore only {first}." in output
    assert "can restore it" not in output


def test_without_a_copy_nothing_is_migrated_unless_the_host_says_so(data):
    before = migrations_of(data)
    (data / "backups").touch()
    result = manage(data, "serve", "--bind", f"{HOST}:0")
    assert_stopped_with_one_line(result)
    assert "--no-backup" in result.stderr
    assert migrations_of(data) == before
    assert manage(data, "migrate", "--no-backup").returncode == 0


def test_a_migration_that_keeps_failing_saves_another_copy_only_if_the_data_has_changed(data):
    manage(data, "migrate", "--no-backup")
    query(data, "DELETE FROM django_migrations WHERE app = 'sessions'")
    for _ in range(2):
        assert "already exists" in manage(data, "migrate").stderr
    (first,) = (data / "backups").iterdir()
    content = first.read_bytes()
    query(data, "UPDATE auth_user SET first_name = 'Eva'")
    manage(data, "migrate")
    assert len(list((data / "backups").iterdir())) == 2
    assert first.read_bytes() == content


def test_a_restore_saves_no_copy(tmp_path):
    assert manage(tmp_path, "restore", EARLIER / "backup.jsonl.gz").returncode == 0
    assert not (tmp_path / "backups").exists()
