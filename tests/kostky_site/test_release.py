"""A whole site of each release opens in this one. tests/fixtures/make.py says how its files are made."""

import gzip
import json
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from selectolax.lexbor import LexborHTMLParser

from games.rules.verification import verify
from tests.fixtures.facts import browser_of, observe
from tests.support.browsers import Browser
from tests.support.servers import Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.parent.glob("fixtures/*/site.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture
def facts(release):
    return json.loads((release / "site.json").read_text())


def assert_it_shows_what_the_release_showed(port, facts):
    seen = observe(port, facts)
    expected = facts["seen"]
    assert seen["boards"] == expected["boards"]
    assert seen["public"] == expected["public"]
    assert seen["pages"] == expected["pages"]
    for url, record in expected["records"].items():
        assert {key: seen["records"][url][key] for key in record} == record


def assert_the_open_game_plays_on(port, facts):
    url = facts["games"]["open"][-1]
    before = facts["seen"]["records"][url]
    with browser_of(port, facts, "open") as browser:
        table = LexborHTMLParser(browser.get(url).text)
        while table.css_first("#game").attributes["data-rolls-left"] != "0":
            move = table.css_first("[name=move]").attributes["value"]
            table = LexborHTMLParser(browser.post(f"{url}roll/", {"move": move}, htmx=True).text)
        assert browser.post(f"{url}enter/", {}).status == 302
        after = json.loads(browser.get(f"{url}record.json").text)
    assert after["commitment"] == before["commitment"]
    assert after["rolls"][: len(before["rolls"])] == before["rolls"]
    assert verify(after).score == before["score"]


def assert_the_link_and_the_moderators_work_hold(port, facts):
    with closing(Browser(port)) as browser:
        # Before release 3.0 a player saved a link. Since then they save a key.
        way_in = facts.get("link", "/link/")
        browser.get(way_in)
        for refused in ("Sprosťák", "DEBIL"):
            assert browser.post("/games/", {"nickname": refused}).status == 422
        browser.post(way_in, {"key": facts["key"]} if "key" in facts else {})
        with browser_of(port, facts, "linked") as owner:
            assert browser.get("/me/").headers["location"] == owner.get("/me/").headers["location"]
        browser.post("/admin/login/", {"username": "moderator", "password": facts["password"]})
        assert browser.get("/admin/scores/decision/").text.count("A reason.") == 3


def assert_it_is_whole(port, facts):
    assert_it_shows_what_the_release_showed(port, facts)
    assert_the_open_game_plays_on(port, facts)
    assert_the_link_and_the_moderators_work_hold(port, facts)


def test_its_record_holds(release):
    call_command("verify_record", str(release / "record.json"))


@pytest.mark.slow
def test_its_sqlite_file_is_upgraded_whole(release, facts, tmp_path):
    (tmp_path / "kostky.sqlite3").write_bytes(gzip.decompress((release / "kostky.sqlite3.gz").read_bytes()))
    with Site(tmp_path, workers=1) as site:
        assert_it_is_whole(site.port, facts)
        assert "games hold" in site.run("manage.py", "audit", "--verbosity", "0")


@pytest.mark.slow
def test_its_backup_is_restored_whole(release, facts, live_server, settings):
    """A restore makes the release's tables and migrates them, so this is PostgreSQL's upgrade too."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    settings.ALLOWED_HOSTS = ["127.0.0.1"]
    call_command("restore", str(release / "backup.jsonl.gz"), verbosity=0)
    assert_it_is_whole(live_server.thread.port, facts)
    call_command("audit", verbosity=0)
