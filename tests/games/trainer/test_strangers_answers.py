"""Answers that were given with no nickname pass to the browser's first player."""

import pytest

from games.domain.players import naming
from games.domain.trainer import drills, training
from games.models import DrillAnswer, Room
from games.web.trainer.keeping import COOKIE, COOKIE_OF_2_0
from scores.domain import private_links
from tests.support.coaching import answer_rightly, answer_wrongly
from tests.support.visitors import Visitor


def room_of_another():
    Visitor().post("/rooms/", {"nickname": "Owner"})
    return Room.objects.get().get_absolute_url()


ROUTES = {
    "a game": lambda: "/games/",
    "today's dice": lambda: "/daily/",
    "a new room": lambda: "/rooms/",
    "joining": lambda: f"{room_of_another()}join/",
    "adding a player": lambda: "/me/switch/",
    "a link": lambda: f"/link/{private_links.make(naming.new_player())}/",
}


def learned(visitor):
    return int(visitor.get("/train/").one("#course", "data-learned"))


@pytest.fixture
def stranger(visitor):
    for respond in (answer_wrongly, answer_rightly):
        respond(visitor, visitor.get("/train/"))
    return visitor


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
def test_they_pass_as_soon_as_the_player_is_made(stranger, route):
    assert stranger.client.cookies[COOKIE]["path"] == "/"
    stranger.post(route(), {"nickname": "Eva"}, follow=False)
    assert list(training.answers_of(stranger.player).values()) == [False, True]
    assert not stranger.client.cookies[COOKIE].value


def test_the_next_player_of_the_device_gets_none_of_them(stranger):
    stranger.start("Eva")
    stranger.add_player("Jan")
    answer_rightly(stranger, stranger.get("/train/"))
    assert list(training.answers_of(stranger.player).values()) == [True]


def test_a_refused_nickname_leaves_them_in_the_cookie(stranger):
    assert stranger.start(" ").status == 422
    assert learned(stranger) == 1


def test_a_players_own_answer_stands_over_a_strangers(stranger):
    player = naming.new_player()
    first, second, *_ = drills.of_course()
    training.record(player, {first: True})
    stranger.post(f"/link/{private_links.make(player)}/")
    assert training.answers_of(player) == {first: True, second: True}


def test_the_cookie_of_2_0_is_read_and_spread_to_the_whole_site(visitor):
    first, second, *_ = drills.of_course()
    visitor.client.cookies[COOKIE_OF_2_0] = f"{first}.x{second}"
    assert learned(visitor) == 1
    old, new = visitor.client.cookies[COOKIE_OF_2_0], visitor.client.cookies[COOKIE]
    assert (old["path"], old["max-age"]) == ("/train/", 0)
    assert (new["path"], new.value) == ("/", f"{first}.x{second}")


def test_a_cookie_of_2_0_that_outlived_its_stranger_is_the_first_players(visitor):
    eva, jan = visitor.add_player("Eva"), visitor.add_player("Jan")
    last = list(drills.of_course())[-1]
    visitor.client.cookies[COOKIE_OF_2_0] = last
    assert learned(visitor) == 0
    assert not DrillAnswer.objects.exists()
    answer_rightly(visitor, visitor.get("/train/"))
    assert training.answers_of(eva) == {last: True}
    assert last not in training.answers_of(jan)
