import os
import socket
from contextlib import ExitStack

import pytest

from tests.support.servers import HOST, TIMEOUT, Site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """A new site, in a data folder that has a very old copy from before a migration."""
    old_copy = tmp_path_factory.mktemp("site") / "backups/before-migration-1970-01-01.jsonl.gz"
    old_copy.parent.mkdir()
    old_copy.touch()
    os.utime(old_copy, (0, 0))
    with Site(old_copy.parent.parent, workers=1, keeps_backups=True) as running:
        yield running


@pytest.fixture
def connect(site):
    """Opens a bare connection to the site, which is closed after the test."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(socket.create_connection((HOST, site.port), TIMEOUT))
