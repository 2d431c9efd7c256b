"""Which files `backup` replaces, renames and removes."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.management import CommandError, call_command

from kostky_site.backups import archive, saving
from tests.support.servers import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]
OLDER_BACKUP = ROOT / "tests/fixtures/format-3/backup.jsonl.gz"
TODAY = "daily-2030-01-20.jsonl.gz"


@pytest.fixture(autouse=True)
def _tomorrow_in_prague_already():
    with time_machine.travel(datetime(2030, 1, 20, 23, 30, tzinfo=UTC)):
        yield


def run(*arguments):
    call_command(*map(str, arguments), verbosity=0)


def write_backup(path, site):
    archive.write(path, [{"kostky_backup": 1, "site": site}])


def write_database(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE pupils (name)")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "write",
    [
        write_database,
        lambda path: path.write_text("KOSTKY_CONTACT=Žofie\n", "utf-8"),
        lambda path: path.write_bytes(OLDER_BACKUP.read_bytes()[:20]),
        lambda path: write_backup(path, "another site"),
    ],
    ids=["a database", "settings", "a cut backup", "another site's"],
)
def test_a_file_that_is_not_this_sites_backup_is_left_alone(tmp_path, write):
    write(tmp_path / TODAY)
    before = contents(tmp_path)
    for arguments in ([tmp_path / TODAY], ["--daily", tmp_path]):
        with pytest.raises(CommandError, match="was not replaced"):
            run("backup", *arguments)
    assert contents(tmp_path) == before


def test_an_empty_file_and_the_sites_own_backup_are_replaced_even_after_a_restore(tmp_path):
    path = tmp_path / "backup"
    path.touch()
    run("backup", path)
    call_command("flush", interactive=False, verbosity=0)
    run("restore", path)
    write_backup(path, archive.site_of(path))
    run("backup", path)
    assert archive.read(path)[0]["rows"]
    assert list(tmp_path.iterdir()) == [path]


def test_an_earlier_releases_backup_is_renamed_and_never_over_another(tmp_path, capsys):
    path = tmp_path / "nightly.jsonl.gz"
    for name in ("nightly.older-1.jsonl.gz", "nightly.older-2.jsonl.gz"):
        shutil.copy(OLDER_BACKUP, path)
        run("backup", path)
        assert (tmp_path / name).read_bytes() == OLDER_BACKUP.read_bytes()
        assert name in capsys.readouterr().out
    assert archive.site_of(path) == saving.site_id()


def test_daily_backups_keep_the_sites_newest_seven_and_every_other_file(tmp_path):
    site = saving.site_id()
    ours = [f"daily-2030-01-{day}.jsonl.gz" for day in range(10, 19)]
    for name in [*ours, "by-hand.jsonl.gz"]:
        write_backup(tmp_path / name, site)
    write_backup(tmp_path / "daily-2030-01-01.jsonl.gz", "another site")
    write_backup(tmp_path / "daily-2030-01-19.jsonl.gz", "another site")
    shutil.copy(OLDER_BACKUP, tmp_path / "daily-2030-01-02.jsonl.gz")
    (tmp_path / "daily-2030-01-03.jsonl.gz").write_text("no backup")
    expected = set(contents(tmp_path)) - set(ours[:3]) | {TODAY}
    run("backup", "--daily", tmp_path)
    assert set(contents(tmp_path)) == expected


def test_todays_backup_is_written_once(tmp_path):
    write_backup(tmp_path / TODAY, saving.site_id())
    before = contents(tmp_path)
    run("backup", "--daily", tmp_path)
    assert contents(tmp_path) == before


def test_on_the_day_of_an_upgrade_the_earlier_releases_daily_backup_is_kept_too(tmp_path):
    shutil.copy(OLDER_BACKUP, tmp_path / TODAY)
    run("backup", "--daily", tmp_path)
    assert set(contents(tmp_path)) == {TODAY, "daily-2030-01-20.older-1.jsonl.gz"}


def test_a_copy_from_before_a_migration_goes_after_thirty_days_and_so_does_an_abandoned_draft(tmp_path):
    ages = {
        "before-migration-2029-12-20.jsonl.gz": 31,
        "before-migration-2029-12-22.jsonl.gz": 29,
        "before-christmas.jsonl.gz": 400,
        ".daily-2030-01-19.jsonl.gz.abc.partial": 1,
    }
    for name, days in ages.items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time.time() - days * 24 * 3600,) * 2)
    run("backup", "--daily", tmp_path)
    assert set(contents(tmp_path)) == {
        TODAY,
        "before-migration-2029-12-22.jsonl.gz",
        "before-christmas.jsonl.gz",
    }
