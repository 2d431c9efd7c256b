import pytest

from games.domain import players
from scores.domain import moderation
from scores.models import Action
from tests.support.histories import player_with, stats
from tests.support.rigging import entered, finished_game
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


def test_a_players_page_sums_up_the_listed_games(visitor):
    owner = player_with(100, "Pavel")
    entered(151, owner.player)
    moderation.decide(Action.HIDE, [entered(300, owner.player).game], None, "test")
    unentered = finished_game(250, owner.player)
    owner.start("Never entered", restart=1)
    entered(200)
    page = visitor.get(owner.player.get_absolute_url())
    assert list(stats(page).values()) == ["151", "2.", "2", "125.5", "2", "1"]
    assert page.one("h1 bdi") == "Pavel"
    assert len(page.all("svg.chart circle")) == 4
    assert "Čísla Numbers 2 1.00" in page.all("tr")
    private = {owner.url, unentered.get_absolute_url()}
    assert not private & set(page.all("a", "href"))
    assert private <= set(owner.get("/me/").all("a", "href"))
    assert owner.get("/").one("#nickname", "value") == "Never entered"


def test_a_players_older_games_are_a_page_away(visitor):
    player = players.new_player()
    for points in range(35):
        entered(points, player)
    url = player.get_absolute_url()
    older = visitor.get(url + visitor.get(url).one("[rel=next]", "href"))
    assert older.all("td.number b") == ["4", "3", "2", "1", "0"]


def test_a_name_can_be_reported_from_its_players_page():
    owner = player_with(100, "Rude")
    visitor = Visitor()
    link = visitor.get(owner.player.get_absolute_url()).one("a[href$='/report/']", "href")
    assert "have your report" in visitor.post(link, {"ground": "name"}).text
    assert not owner.get("/me/").all("a[href$='/report/']")


def test_a_player_sees_the_points_lost_in_games_that_they_did_not_enter(visitor):
    visitor.start()
    visitor.finish()
    lost = float(visitor.get(f"{visitor.url}review/").one("#review", "data-lost"))
    assert float(visitor.get("/me/").one("#lost .unseen")) == pytest.approx(lost, abs=0.051)
    assert not Visitor().get(visitor.player.get_absolute_url()).all("#lost")
