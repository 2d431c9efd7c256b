from datetime import datetime

import pytest

from tests.support.rigging import entered, finished_game
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("header", ["", "*", "cs-CZ,en;q=0.8", "sk", "SK-sk", "en;q=0.5,cs", "de,cs;q=0.5"])
def test_a_browser_that_prefers_czech_or_slovak_or_nothing_gets_czech(header):
    assert Visitor(header).get("/rules/").one("html", "lang") == "cs"


@pytest.mark.parametrize("header", ["en-US,cs;q=0.9", "de", "pl,de;q=0.5", "de,cs;q=0"])
def test_any_other_browser_gets_english(header):
    assert Visitor(header).get("/rules/").one("html", "lang") == "en"


def test_the_switch_overrides_the_browser_and_stays_on_the_page(visitor):
    page = visitor.get("/scores/?period=week")
    fields = {name: page.one(f"[name={name}]", "value") for name in ("next", "language")}
    assert visitor.post("/language/", fields).one("[aria-current]") == "Týden"
    assert visitor.get("/admin/login/").one("html", "lang") == "cs"


@pytest.mark.parametrize(
    ("points", "words"), [(0, "0 bodů"), (1, "1 bod"), (3, "3 body"), (5, "5 bodů"), (22, "22 bodů")]
)
def test_czech_counts_its_points(points, words):
    assert Visitor("cs").get(finished_game(points).get_absolute_url()).one(".total") == words


@pytest.mark.slow
def test_czech_counts_its_rolls():
    visitor, seen = Visitor("cs"), []
    visitor.start(mode="practice")  # A ranked game is on the gold button, and not in the list.
    while visitor.roll().state[1]:
        seen.append(visitor.get("/").one("#own-games a").partition("(")[2])
    assert seen[-5:] == [
        "zbývá 5 hodů)",
        "zbývají 4 hody)",
        "zbývají 3 hody)",
        "zbývají 2 hody)",
        "zbývá 1 hod)",
    ]


def test_czech_dates_and_decimals():
    entry = entered(100, ended_at=datetime.fromisoformat("2026-03-05T08:10:07Z"))
    visitor = Visitor("cs")
    page = visitor.get("/scores/?period=today&date=2026-03-05")
    assert page.one("h2") == "Čtvrtek 5. března 2026"
    assert page.one("time") == "5. 3. 2026 9:07"
    assert "100,0" in visitor.get(entry.player.get_absolute_url()).all("#statistics dd")
