import pytest

from games.models import Game, Player


def test_a_game_starts_with_its_first_roll(pokr):
    assert pokr.page.state == ("playing", 19, 0)
    assert pokr.page.dice == (3, 3, 3, 3, 5, 5)
    assert pokr.page.offers == {"pokr": 22, "dva_plus_tri": 19, "cisla": 12}
    assert pokr.page.one("[name=figure]") == "Pokr (22) Poker"


def test_start_with_an_open_game_leads_back_to_it(pokr):
    url = pokr.url
    assert "under way" in pokr.start("Another").text
    assert pokr.url == url
    assert Game.objects.count() == 1
    assert url in pokr.get("/").all("main a", "href")


def test_the_form_that_abandons_a_game_abandons_one_even_if_sent_twice(pokr):
    fields = {"restart": 1, "replacing": pokr.page.one("[name=replacing]", "value")}
    old = pokr.url
    pokr.start(**fields)
    new = pokr.url
    pokr.start(**fields)
    assert pokr.url == new
    assert pokr.get(old).state[0] == "abandoned"
    assert pokr.player.games_started == 2
    assert pokr.player.games_abandoned == 1


def test_a_tab_of_an_abandoned_game_cannot_play_on_with_its_secret_known(pokr):
    url = pokr.url
    pokr.start(restart=1)
    assert pokr.post(f"{url}roll/", {"move": 1}).status == 409
    assert pokr.post(f"{url}roll/", {"move": 2}).status == 422


@pytest.mark.parametrize("fields", [{"mode": "easy"}, {"restart": "yes"}, {"nickname": ["a", "b"]}])
def test_a_malformed_start_creates_nothing(visitor, fields):
    assert visitor.start(**fields).status == 422
    assert Player.objects.count() == 0
