"""A whole site of each release opens in this one. tests/fixtures/make.py says how its files are made."""

import json
from contextlib import closing
from operator import attrgetter

import pytest
from django.core.management import call_command
from selectolax.lexbor import LexborHTMLParser

from games.rules.verification import verify
from tests.fixtures.facts import browser_of, observe
from tests.support.browsers import Browser
from tests.support.players import MARKS, MOVE
from tests.support.releases import facts_of, releases_with, restored, upgraded

name_of = attrgetter("name")
IN_THE_DATABASE = pytest.mark.django_db(transaction=True)


@pytest.fixture
def upgraded_site(release, tmp_path):
    with upgraded(release, tmp_path) as site:
        yield site


@pytest.fixture
def restored_site(release, live_server, transactional_db):
    with restored(release, live_server) as site:
        yield site


@pytest.fixture(params=["upgraded_site", pytest.param("restored_site", marks=IN_THE_DATABASE)])
def old_site(request, release):
    return request.getfixturevalue(request.param)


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


@pytest.mark.parametrize("release", releases_with("record.json"), ids=name_of)
def test_its_record_holds(release):
    call_command("verify_record", str(release / "record.json"))


@pytest.mark.slow
@pytest.mark.parametrize("release", releases_with("site.json"), ids=name_of)
def test_a_whole_site_shows_the_same_and_plays_on(release, old_site):
    facts = facts_of(release, "site.json")
    assert_it_shows_what_the_release_showed(old_site.port, facts)
    assert_the_open_game_plays_on(old_site.port, facts)
    assert_the_link_and_the_moderators_work_hold(old_site.port, facts)
    old_site.audit()


@pytest.mark.slow
@pytest.mark.parametrize("release", releases_with("facts.json"), ids=name_of)
def test_the_oldest_site_keeps_its_games_its_cookie_and_its_password(release, old_site):
    """This fixture was made before the others, and records fewer facts."""
    facts = facts_of(release, "facts.json")
    with closing(Browser(old_site.port, [facts["cookie"].split("=")])) as browser:
        table = browser.get(facts["open"]).text
        assert list(map(int, MARKS["die"].findall(table))) == facts["dice"]
        assert browser.post(f"{facts['open']}roll/", {"move": MOVE.search(table)[1]}).status == 302
        rows = [row.attributes for row in LexborHTMLParser(browser.get("/scores/").text).css("tr[data-rank]")]
        assert [(row["data-nickname"], int(row["data-points"])) for row in rows] == [
            ("Žofie", facts["points"])
        ]
        record = json.loads(browser.get(f"{facts['entered']}record.json").text)
        assert record.items() >= facts_of(release, "record.json").items()
        browser.post("/admin/login/", {"username": "moderator", "password": facts["password"]})
        assert browser.get("/admin/scores/entry/").status == 200
    old_site.audit()
