import logging

import pytest

from games.domain.table import moves
from games.models import Game
from kostky_site.hosting.logs import Formatter
from scores.domain import private_links
from tests.support.visitors import Visitor


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(Formatter())
    return caplog


def test_a_500_is_logged_with_its_traceback_but_without_the_failing_row(db, log, monkeypatch):
    visitor = Visitor(raise_request_exception=False)
    visitor.start()
    secret = visitor.game.secret.hex()
    monkeypatch.setattr(moves, "_store", lambda *_, **__: Game.objects.update(rolls_left=99))
    assert visitor.roll().status == 500
    assert "Traceback" in log.text
    assert "game_has_rolled" in log.text or "game_status_fits" in log.text
    assert secret[:12] not in log.text


def test_a_500_at_a_private_link_does_not_log_the_link(db, log, monkeypatch):
    monkeypatch.setattr(private_links, "find", int)
    assert Visitor(raise_request_exception=False).get(f"/link/{'5eed' * 8}/").status == 500
    assert "ValueError" in log.text
    assert "5eed" not in log.text


def test_a_path_cannot_forge_a_line(visitor, log):
    visitor.get("/x%0Aforged%1B")
    assert log.text.count("\n") == 1
    assert "GET /x%0Aforged%1B 404" in log.text


@pytest.mark.parametrize(
    "text", ["/link/5eed/", f"next=%2Flink%2F{'5eed' * 8}%2F", "syntax error\nLINE 1: ...5eed'::bytea"]
)
def test_even_a_part_of_a_secret_is_hidden(text):
    assert "5eed" not in Formatter().format(logging.makeLogRecord({"msg": text}))


def test_an_unknown_host_is_logged_with_the_variable_to_set(visitor, log):
    visitor.get("/", headers={"Host": "kostky.example.org"})
    assert "KOSTKY_SITE_URL" in log.text
    assert "ALLOWED_HOSTS" not in log.text
