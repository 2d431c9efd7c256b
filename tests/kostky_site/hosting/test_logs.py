import pytest

from games.domain.table import moves
from games.models import Game
from kostky_site.hosting.logs import Formatter
from tests.support.visitors import Visitor

CODE = "933t548q"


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


def test_a_500_logs_neither_its_path_nor_a_value_that_its_error_quotes(db, log, monkeypatch):
    visitor = Visitor(raise_request_exception=False)
    visitor.start()
    monkeypatch.setattr(moves, "_store", lambda *_, **__: int(CODE))
    assert visitor.roll().status == 500
    assert "ValueError" in log.text
    assert CODE not in log.text
    assert visitor.game.slug not in log.text


@pytest.mark.parametrize(
    "typed",
    ["/rooms/{}/", "/rooms/{}", "/room/{}/", "/join/{}", "/{}", "/join/?code={}", "/link/{}/", "/static/{}"],
)
def test_nothing_that_was_typed_is_logged(visitor, log, typed):
    visitor.client.get(typed.format(CODE))
    assert log.text.count("INFO GET ") == 1
    assert CODE not in log.text.lower()


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("/games/abc/record.json", "GET /games/<slug:slug>/record.json 404"),
        ("/healthz", "GET /healthz 200"),
        ("/static/css/site.css", "GET /static/ 200"),
        ("/no/where%0Aforged/", "GET - 404"),
    ],
)
def test_the_route_that_matched_is_logged(visitor, log, path, line):
    visitor.client.get(path).getvalue()
    assert log.text.count("\n") == 1
    assert line in log.text


def test_an_unknown_host_is_logged_with_the_variable_to_set(visitor, log):
    visitor.get("/", headers={"Host": "kostky.example.org"})
    assert "KOSTKY_SITE_URL" in log.text
    assert "ALLOWED_HOSTS" not in log.text
