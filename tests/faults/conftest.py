import shutil
import signal
from contextlib import ExitStack
from itertools import count

import pytest

from tests.support import servers

NAMES = (f"site{number}" for number in count())


@pytest.fixture(scope="session", autouse=True)
def _hang_ups_are_heard():
    """If the tests ran under nohup, the servers that they start would ignore a hang-up too."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.fixture(scope="session")
def cluster():
    if not servers.postgres_programs():
        pytest.skip("PostgreSQL is not installed")
    with servers.postgres() as running:
        yield running


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    site = servers.Site(tmp_path_factory.mktemp("migrated"))
    site.run("manage.py", "migrate")
    return site.data_dir / "kostky.sqlite3"


@pytest.fixture(scope="session")
def migrated_postgresql(tmp_path_factory, cluster):
    site = servers.Site(
        tmp_path_factory.mktemp("migrated"), {"DATABASE_URL": cluster.create_database("migrated")}
    )
    site.run("manage.py", "migrate")
    return "migrated"


def kill_if_started(site):
    if hasattr(site, "process"):
        site.kill()


@pytest.fixture
def new_site(request, tmp_path):
    """Makes a site with no player, on a database of the kind named. It is stopped after the test, if it runs.

    Its tables are copied, since migrating takes seconds. With `migrated=False` it has none.
    """

    def make(database, *, migrated=True, **options):
        name = next(NAMES)
        environment = {"KOSTKY_STARTS_PER_HOUR": "0"}
        if database == "postgresql":
            template = request.getfixturevalue("migrated_postgresql") if migrated else "template1"
            environment["DATABASE_URL"] = request.getfixturevalue("cluster").create_database(name, template)
        elif migrated:
            (tmp_path / name).mkdir()
            shutil.copy(request.getfixturevalue("migrated_sqlite"), tmp_path / name)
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
