import pytest

from games.domain import new_games
from games.models import AcceptedFigure, Game, Roll
from games.rules import strategy
from tests.support.rigging import secret_ending
from tests.support.visitors import HTMX, Visitor


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Game, Roll, AcceptedFigure)]


def test_ticks_stay_from_roll_to_roll_until_a_figure_is_accepted(pokr):
    page = pokr.roll(0, 1, 2)
    assert page.dice[:3] == (3, 3, 3)
    assert page.ticked == [0, 1, 2]
    assert pokr.get(pokr.url).ticked == [0, 1, 2]
    page = pokr.accept("cisla")
    assert page.ticked == []
    assert page.offers == {}
    assert len(page.all("[name=hold][disabled]")) == 6
    assert page.one(".slip li").startswith("roll 2 Čísla")


def test_htmx_gets_the_panels_and_anyone_else_a_redirect(pokr):
    assert "<html" not in pokr.roll().source
    response = pokr.client.post(f"{pokr.url}roll/", {"move": pokr.page.move})
    assert response.status_code == 302
    assert response.url == pokr.url


def test_going_back_gives_a_whole_page_that_no_cache_keeps(pokr):
    page = pokr.get(pokr.url, headers={**HTMX, "HX-History-Restore-Request": "true"})
    assert "<html" in page.source
    assert "no-store" in page.response["Cache-Control"]
    assert "HX-Request" in page.response["Vary"]


@pytest.mark.parametrize(("route", "fields"), [("roll", {"hold": [4, 0]}), ("accept", {"figure": "pokr"})])
def test_an_exact_repeat_shows_the_current_state_and_no_error(pokr, route, fields):
    first = pokr.move(route, **fields)
    before = stored()
    again = pokr.move(route, **fields, move=1)
    assert again.status == 200
    assert again.alert is None
    assert again.state == first.state
    assert stored() == before


@pytest.mark.parametrize("move", [0, 1, 3, 999])
def test_another_move_on_an_outdated_state_catches_up_and_spends_nothing(pokr, move):
    current = pokr.roll(0)
    before = stored()
    page = pokr.roll(1, move=move)
    assert page.status == 409
    assert page.dice == current.dice
    assert page.ticked == [0]
    assert stored() == before
    assert "moved on" in page.alert


@pytest.mark.parametrize(
    ("route", "fields", "cause"),
    [
        ("roll", {"hold": range(6)}, "all six"),
        ("roll", {"hold": [6]}, "from 0 to 5"),
        ("roll", {"hold": [-1]}, "from 0 to 5"),
        ("roll", {"hold": ["٣"]}, "from 0 to 5"),
        ("roll", {"hold": [1, 1]}, "once"),
        ("roll", {"move": ""}, "“move”"),
        ("roll", {"move": "²"}, "“move”"),
        ("roll", {"move": "9" * 5000}, "“move”"),
        ("roll", {"move": [1, 1]}, "more than once"),
        ("accept", {"figure": "general"}, "do not form"),
        ("accept", {"figure": "yahtzee"}, "no such figure"),
        ("accept", {}, "no such figure"),
    ],
)
def test_a_bad_move_is_refused_by_its_cause(pokr, route, fields, cause):
    before = stored()
    page = pokr.move(route, **fields)
    assert page.status == 422
    assert stored() == before
    assert cause in page.alert


def test_a_refused_roll_keeps_the_ticks(pokr):
    assert pokr.roll(*range(6)).ticked == [0, 1, 2, 3, 4, 5]


def test_after_a_figure_nothing_can_be_held_or_accepted(pokr):
    pokr.accept("pokr")
    assert "Nothing can be held" in pokr.roll(0).alert
    assert "already taken" in pokr.accept("cisla").alert


def test_dice_and_points_sent_by_the_browser_count_for_nothing(pokr):
    assert pokr.accept("cisla", points=720, dice="666666", score=700).state == ("playing", 19, 12)


def test_a_move_is_judged_by_whose_game_then_malformed_then_outdated_then_the_rules(pokr):
    pokr.roll()
    assert Visitor().post(f"{pokr.url}roll/", {"hold": 9}).status == 404
    assert pokr.roll(9, move=1).status == 422
    assert pokr.roll(*range(6), move=1).status == 409


@pytest.mark.parametrize(
    "route", ["", "record.json", "review/", "replay/", "verdict/", "roll/", "accept/", "enter/"]
)
def test_a_running_game_is_its_players_alone(pokr, route):
    other = Visitor()
    other.start()
    before = stored()
    send = other.post if route in ("roll/", "accept/", "enter/") else other.get
    page = send(pokr.url + route, {"move": 1, "figure": "pokr"})
    assert page.status == 404
    assert stored() == before


@pytest.mark.parametrize("route", ["roll/", "accept/", "enter/"])
def test_no_get_makes_a_move(pokr, route):
    before = stored()
    page = pokr.get(pokr.url + route, {"move": 1, "figure": "pokr"})
    assert page.status == 405
    assert stored() == before
    assert pokr.url in page.all("main a", "href")


def test_a_last_roll_without_a_figure_finishes_the_game(visitor, monkeypatch):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_ending(with_offer=False))
    visitor.start()
    assert visitor.roll_out().state == ("finished", 0, 0)
    assert "has ended" in visitor.roll().alert


@pytest.mark.parametrize("ending", ["accept", "enter", "restart"])
def test_a_last_figure_is_accepted_or_passed_up_and_the_game_is_never_abandoned(visitor, monkeypatch, ending):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_ending(with_offer=True))
    visitor.start()
    page = visitor.roll_out()
    url = visitor.url
    assert page.state == ("playing", 0, 0)
    assert "last figure" in page.text
    assert "No roll is left" in visitor.roll().alert
    points = 0
    if ending == "accept":
        points = max(page.offers.values())
        visitor.finish()
    elif ending == "enter":
        visitor.enter()
    else:
        visitor.start(restart=1)
    assert visitor.get(url).state == ("finished", 0, points)
    assert visitor.player.games_abandoned == 0


@pytest.mark.slow
def test_the_solver_is_never_on_a_ranked_games_path(visitor, monkeypatch):
    monkeypatch.setattr(strategy, "perfect", lambda: pytest.fail("The solver was asked."))
    visitor.start()
    visitor.finish()
    assert visitor.enter().rows
