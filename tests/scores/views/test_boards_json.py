from datetime import datetime

import pytest

from scores.boards import paging
from scores.domain import moderation
from scores.models import Action
from tests.support.rigging import entered
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


def fetch(url, visitor=None):
    return (visitor or Visitor()).client.get(url)


def test_a_row_has_the_promised_keys():
    entry = entered(150, nickname="Žofie", ended_at=datetime.fromisoformat("2026-07-01T10:03:07Z"))
    row = {
        "rank": 1,
        "points": 150,
        "nickname": "Žofie",
        "game": entry.game.slug,
        "created_at": "2026-07-01T12:00:00+02:00",
        "duration": 187,
    }
    assert fetch("/scores.json").json() == {"rows": [row], "next": None}


def test_next_is_a_whole_address_that_pages_through_one_board(monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    entered(999, ended_at=datetime.fromisoformat("2020-01-01T12:00Z"))
    games = [entered(100).game.slug for _ in range(3)]
    first = fetch("/scores.json?period=week").json()
    second = fetch(first["next"]).json()
    assert first["next"].startswith("http://testserver/scores.json?")
    assert [row["game"] for row in first["rows"] + second["rows"]] == games[::-1]
    assert second["rows"][0]["rank"] == 3
    assert second["next"] is None


def test_past_the_end_no_row_comes_again():
    entered(100)
    assert fetch("/scores.json?after=5.1").json() == {"rows": [], "next": None}


def test_any_site_may_read_it_and_it_holds_nothing_of_the_visitor(visitor):
    entered(100)
    hidden = entered(200)
    moderation.decide(Action.HIDE, [hidden.game], None, "test")
    url = f"/scores.json?around={hidden.game.slug}"
    response = fetch(url, visitor.become(hidden.player))
    assert response["Access-Control-Allow-Origin"] == "*"
    assert response.content == fetch(url).content
    assert hidden.game.slug not in response.text
    assert not response.cookies


def test_a_masked_name_stays_masked():
    moderation.decide(Action.MASK, [entered(100, nickname="Rude").game], None, "test")
    assert fetch("/scores.json").json()["rows"][0]["nickname"] == "***"


@pytest.mark.parametrize(
    "query", ["period=year", "view=x", "date=2026-02-30", "after=x", "before=1", "around=a/b"]
)
def test_a_bad_parameter_is_named_in_json(query):
    response = fetch(f"/scores.json?{query}")
    assert response.status_code == 422
    assert query.partition("=")[0] in response.json()["error"]
    assert response["Access-Control-Allow-Origin"] == "*"


def test_a_date_needs_its_leading_zeros(visitor):
    assert visitor.get("/scores.json?date=2026-3-9").status == 422
