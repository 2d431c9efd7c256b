"""Opens the site that an earlier release left in tests/fixtures/, in either of the two ways a host can."""

import gzip
import json
from collections.abc import Callable
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from django.core.management import call_command
from django.test import override_settings

from tests.support.servers import Site

FIXTURES = Path(__file__).parent.parent / "fixtures"


class OldSite(NamedTuple):
    """A running site with an earlier release's data. `audit` raises an error unless all of it holds."""

    port: int
    audit: Callable[[], object]


def releases_with(file_name):
    """Returns the folders of the releases that left a file of that name."""
    folders = sorted(path.parent for path in FIXTURES.glob(f"*/{file_name}"))
    assert folders, f"No release has {file_name}."
    return folders


def facts_of(release, file_name):
    return json.loads((release / file_name).read_text())


@contextmanager
def upgraded(release, data_dir):
    """Starts `serve` on the release's own SQLite file."""
    (data_dir / "kostky.sqlite3").write_bytes(gzip.decompress((release / "kostky.sqlite3.gz").read_bytes()))
    with Site(data_dir, workers=1) as site:
        yield OldSite(site.port, lambda: site.run("manage.py", "audit", "--verbosity", "0"))


@contextmanager
def restored(release, live_server):
    """Restores the release's backup into the tests' database.

    A restore makes the release's tables and migrates them, so on PostgreSQL this tests the upgrade too.
    """
    hashers = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    with override_settings(PASSWORD_HASHERS=hashers, ALLOWED_HOSTS=["127.0.0.1", "testserver"]):
        call_command("restore", str(release / "backup.jsonl.gz"), verbosity=0)
        yield OldSite(live_server.thread.port, lambda: call_command("audit", verbosity=0))
