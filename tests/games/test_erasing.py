import subprocess
from pathlib import Path

import pytest
from django.db import connection

from games.domain import erasing
from games.models import Player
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


def test_the_sweep_after_a_deletion_also_removes_copies_that_lie_in_free_space():
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA secure_delete = OFF")  # The surest way to leave such a copy.
    Player.objects.create(nickname=NAME + "x" * 500)
    Player.objects.create()
    Player.objects.filter(nickname__startswith=NAME).delete()
    connection.close()
    erasing.erase_deleted_rows()
    erasing.finish_erasing()
    assert not is_readable(NAME)
