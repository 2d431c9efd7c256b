import pytest

from scores.models import Entry
from tests.support.rigging import entered, finished_game
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


@pytest.mark.slow
def test_entering_is_a_choice_made_once_and_leads_to_the_row(visitor):
    visitor.start()
    score = visitor.finish().state[2]
    assert visitor.get("/scores/").rows == []
    assert visitor.enter().rows == [(1, "Žofie", score)]
    assert visitor.enter().rows == [(1, "Žofie", score)]
    assert not visitor.get(visitor.url).all("#enter")


def test_a_game_with_rolls_left_cannot_be_entered(visitor):
    visitor.start()
    url = visitor.url
    assert visitor.enter().status == 422
    assert visitor.game.status == "playing"
    visitor.start(restart=1)
    assert visitor.post(f"{url}enter/").status == 422
    assert Entry.objects.count() == 0


def test_an_equal_score_takes_the_place_by_when_it_was_entered(visitor):
    earlier_game = finished_game(100, nickname="Late")
    entered(100, nickname="Early")
    visitor.become(earlier_game.player)
    visitor.url = earlier_game.get_absolute_url()
    assert "1st today, 1st of all time" in visitor.get(visitor.url).one("#standing")
    assert visitor.enter().rows == [(1, "Late", 100), (2, "Early", 100)]


@pytest.mark.slow
def test_a_result_that_was_not_entered_stays_on_offer(visitor):
    visitor.start()
    url = visitor.url
    visitor.finish()
    visitor.start()
    assert url in visitor.get("/").all("main a", "href")
    assert f"{url}enter/" in visitor.get("/me/").all("form", "action")


def test_an_ended_game_replays_for_anyone_with_its_link(visitor):
    visitor.start()
    visitor.roll(0, 1)
    score = visitor.finish().state[2]
    page = Visitor().get(visitor.url)
    assert page.all("[data-faces]", "data-faces") == [
        "".join(map(str, roll["dice"])) for roll in visitor.record()["rolls"]
    ]
    assert len(page.all("#replay .held")) == 2
    assert page.all("#replay td.number")[-1] == str(score)
    assert not page.all("#enter")
