import sqlite3
import tomllib
from contextlib import closing

import pytest

from tests.support.commands import assert_stopped_with_one_line, manage
from tests.support.servers import HOST, ROOT, free_port

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("arguments", [["--version"], ["version"], ["serve", "--version"]])
def test_the_version_is_kostkys_own_and_asking_makes_no_data_folder(tmp_path, arguments):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert manage(tmp_path / "data", *arguments).stdout == f"{project['version']}\n"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "command", ["serve", "migrate", "rebuild_boards", "restore file", "createsuperuser", "axes_reset"]
)
def test_a_database_of_a_newer_release_is_refused(tmp_path, command):
    with closing(sqlite3.connect(tmp_path / "kostky.sqlite3", isolation_level=None)) as database:
        database.execute("CREATE TABLE django_migrations (id INTEGER PRIMARY KEY, app, name, applied)")
        database.execute("INSERT INTO django_migrations VALUES (1, 'games', '9999_future', NULL)")
        result = manage(tmp_path, *command.split(), KOSTKY_BIND=f"{HOST}:0")
        assert database.execute("SELECT name FROM sqlite_master").fetchall() == [("django_migrations",)]
    assert_stopped_with_one_line(result)
    assert "newer release" in result.stderr
    assert "into an empty one" in result.stderr


@pytest.mark.parametrize("command", ["check", "help", "shell -c pass", "serve --help"])
def test_a_command_that_needs_no_database_runs_without_one(tmp_path, command):
    closed = f"postgres://{HOST}:{free_port()}/kostky"
    assert manage(tmp_path, *command.split(), DATABASE_URL=closed).returncode == 0
