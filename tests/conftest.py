import gc
import hashlib
import os
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, User
from django.utils import translation
from hypothesis import HealthCheck, settings

from games.domain import new_games
from tests.support.rigging import secret_showing
from tests.support.visitors import Visitor

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--database-tests", action="store_true", help="only tests that use the test database")


def pytest_collection_modifyitems(config, items):
    left_out = set()
    if os.environ.get("DATABASE_URL"):
        left_out |= {item for item in items if item.get_closest_marker("sqlite")}
    if config.getoption("--database-tests"):
        left_out |= {item for item in items if not uses_the_database(item)}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


def uses_the_database(item):
    has_fixture = {"db", "transactional_db", "live_server", "django_db_setup"} & set(item.fixturenames)
    return bool(has_fixture or item.get_closest_marker("django_db"))


def pytest_collection_finish():
    gc.freeze()  # Or every full collection of garbage would walk Django and all the tests.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skipped test is a failure: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def english():
    with translation.override("en"):
        yield


@pytest.fixture
def visitor(db):
    return Visitor()


@pytest.fixture
def first_roll(monkeypatch):
    """Gives the next games a secret whose first roll shows these faces, in this order."""

    def rig(*dice):
        monkeypatch.setattr(new_games, "new_secret", lambda: secret_showing(dice))

    return rig


@pytest.fixture
def moderator(db):
    """A member of Moderators, and no superuser."""
    # Tests that commit empty every table afterwards, the group included.
    import_module("scores.migrations.0002_moderators").create_moderators(apps, None)
    import_module("scores.migrations.0004_moderating_names_and_rooms").grant_permissions(apps, None)
    user = User.objects.create_user("moderator", password="a long password", is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


@pytest.fixture
def staff(moderator):
    """The moderator's browser, logged in."""
    browser = Visitor()
    browser.client.force_login(moderator, "django.contrib.auth.backends.ModelBackend")
    return browser


@pytest.fixture
def secret(monkeypatch):
    """The secret of every deal and game that a test makes."""
    known = hashlib.sha256(b"a deal").digest()
    monkeypatch.setattr(new_games, "new_secret", lambda: known)
    return known
