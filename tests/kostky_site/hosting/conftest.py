import socket
from contextlib import ExitStack

import pytest

from tests.support.servers import HOST, TIMEOUT, Site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), workers=1, keeps_backups=True) as running:
        yield running


@pytest.fixture
def connect(site):
    """Opens a bare connection to the site, which is closed after the test."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(socket.create_connection((HOST, site.port), TIMEOUT))
