from contextlib import ExitStack
from itertools import count

import pytest

from tests.support import servers

NAMES = (f"site{number}" for number in count())


@pytest.fixture(scope="session")
def cluster():
    if not servers.postgres_programs():
        pytest.skip("PostgreSQL is not installed")
    with servers.postgres() as running:
        yield running


def kill_if_started(site):
    if hasattr(site, "process"):
        site.kill()


@pytest.fixture
def new_site(request, tmp_path):
    """Makes a site on an empty database of the kind named. It is stopped after the test, if it runs."""

    def make(database, **options):
        name = next(NAMES)
        environment = {"KOSTKY_STARTS_PER_HOUR": "0"}
        if database == "postgresql":
            environment["DATABASE_URL"] = request.getfixturevalue("cluster").create_database(name)
        options = {"environment": environment, "workers": 2, "log": tmp_path / f"{name}.log", **options}
        site = servers.Site(options.pop("data_dir", tmp_path / name), **options)
        stack.callback(kill_if_started, site)
        return site

    with ExitStack() as stack:
        yield make


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, new_site):
    running = new_site(request.param)
    running.start()
    return running
