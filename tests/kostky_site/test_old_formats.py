"""Every release opens what the earlier ones wrote. tests/fixtures/make.py says how those files are made."""

import gzip
import json
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.support.browsers import Browser
from tests.support.players import MOVE
from tests.support.servers import Site
from tests.support.visitors import Visitor

RELEASES = sorted(path.parent for path in Path(__file__).parent.parent.glob("fixtures/*/facts.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture
def facts(release):
    return json.loads((release / "facts.json").read_text())


def test_a_record_still_holds(release):
    call_command("verify_record", str(release / "record.json"))


@pytest.mark.slow
def test_a_database_still_serves_its_games_to_an_old_cookie(release, facts, tmp_path):
    (tmp_path / "kostky.sqlite3").write_bytes(gzip.decompress((release / "kostky.sqlite3.gz").read_bytes()))
    with Site(tmp_path, workers=1) as site:
        browser = Browser(site.port, [facts["cookie"].split("=")])
        move = MOVE.search(browser.get(facts["open"]).text)[1]
        assert browser.post(f"{facts['open']}roll/", {"move": move}).status == 302
        assert f'data-points="{facts["points"]}"' in browser.get("/scores/").text
        assert "All 2 games hold" in site.run("manage.py", "audit")


@pytest.mark.slow
def test_a_backup_still_restores_with_its_cookie_and_its_password(release, facts, transactional_db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    call_command("restore", str(release / "backup.jsonl.gz"), verbosity=0)
    call_command("audit", verbosity=0)
    visitor = Visitor()
    visitor.client.cookies.load(facts["cookie"])
    assert visitor.get(facts["open"]).dice == tuple(facts["dice"])
    assert visitor.get("/scores/").rows == [(1, "Žofie", facts["points"])]
    record = json.loads(visitor.get(f"{facts['entered']}record.json").source)
    assert record.items() >= json.loads((release / "record.json").read_text()).items()
    visitor.post("/admin/login/", {"username": "moderator", "password": facts["password"]}, follow=False)
    assert visitor.client.get("/admin/scores/entry/").status_code == 200
