"""An address that was nearly right opens, and any other says what is wrong."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.domain import throttle
from games.domain.daily import days
from games.domain.players import naming
from games.models import Deal, Game, Room
from tests.support.histories import link_of, player_with
from tests.support.rigging import finished_game, play_out
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def code():
    Visitor().post("/rooms/", {"nickname": "Ota"})
    return Room.objects.get().code


def friend():
    player = naming.new_player()
    naming.rename(player, "Pavel")
    return player


@pytest.mark.parametrize(
    "address",
    ["/join/{}", "/Join/{}/", "/room/{}/", "/rooms/{}/.", "/rooms/{}/),", "/rooms/{}.", "/ROOMS/{}"],
)
def test_a_rooms_address_opens_when_it_is_nearly_right(visitor, code, address):
    assert visitor.get(address.format(code.upper())).one("#room", "data-code") == code


@pytest.mark.parametrize("mark", [".", ",", ")", ").", "“", "!"])
def test_a_link_opens_with_the_end_of_its_sentence(visitor, mark):
    game = finished_game(100).get_absolute_url()
    for address in (game, game.rstrip("/"), link_of(player_with(100, "Eva")), "/daily/", "/scores.json", "/"):
        assert visitor.get(address + mark).status == 200


@pytest.mark.parametrize("mark", [".", ",", ").", "%29", "“"])
def test_a_link_with_a_query_opens_with_the_end_of_its_sentence(visitor, code, mark):
    for address in (
        f"/compare/?game={finished_game(100).slug}&against=coach",
        "/scores/?period=week",
        f"/daily/?date={timezone.localdate()}",
        f"/rooms/{code}/?lang=cs&from=bcdfgh",
    ):
        page = visitor.get(address + mark)
        assert (page.status, page.response.redirect_chain) == (200, [(address, 302)])


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/scores.json?period=week.", 422),
        ("/scores/?period=.", 422),
        ("/me/switch/?next=/daily/", 200),
        ("/admin/games/player/?q=Ing.", 200),
        ("/%2Fexample.org/?a=b.", 404),
    ],
)
def test_any_other_query_is_taken_as_it_is(staff, address, status):
    assert staff.client.get(address).status_code == status


def test_the_query_comes_along(visitor, code):
    assert visitor.get("/Join", {"code": code}).one("#room", "data-code") == code


def test_wrong_codes_are_limited_at_these_addresses_too(visitor, code, monkeypatch):
    monkeypatch.setattr(throttle, "WRONG_CODES_PER_ADDRESS", 2)
    addresses = ["/join/bbbbcccc", "/room/bbbbcccd/.", "/join/bbbbcccf", f"/join/{code}"]
    assert [visitor.get(address).status for address in addresses] == [404, 404, 429, 429]


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/nothing/", "no page at this address"),
        ("/%2Fexample.org/.", "no page at this address"),
        ("/games/bcdfg/", "No game"),
        ("/players/bcdfgh/", "is gone"),
    ],
)
def test_a_404_names_its_cause(visitor, address, cause):
    page = visitor.get(address)
    assert (page.status, page.response.redirect_chain) == (404, [])
    assert cause in page.alert


def test_a_running_game_says_so_and_leads_its_player_to_their_key(visitor):
    page = visitor.get(player_with(100, "Pavel").url)
    assert page.status == 404
    assert "under way" in page.alert
    assert page.one("main .primary", "href") == "/link/"


def test_a_hidden_game_reads_like_one_that_never_was(visitor):
    game = finished_game(100)
    Game.objects.update(hidden=True)
    assert visitor.get(game.get_absolute_url()).alert == visitor.get("/games/bcdfg/").alert


@pytest.mark.parametrize("route", ["", "review/"])
def test_a_finished_game_on_todays_dice_opens_once_the_friend_has_played(visitor, route):
    game = play_out(days.play(friend()))
    page = visitor.get(game.get_absolute_url() + route)
    assert page.status == 404
    assert "once you have played" in page.alert
    assert page.one("main .primary", "href") == "/daily/"
    assert "Pavel" not in page.source


def test_a_game_on_yesterdays_dice_does_not_promise_to_open_for_todays(visitor):
    game = play_out(days.play(friend()))
    Deal.objects.update(day=timezone.localdate() - timedelta(days=1))
    assert "when its round or day closes" in visitor.get(game.get_absolute_url()).alert


def test_a_finished_game_in_an_open_round_says_so_and_keeps_the_rooms_code(visitor):
    owner = Visitor()
    code = owner.post("/rooms/", {"nickname": "Ota"}).one("#room", "data-code")
    Visitor().post(f"/rooms/{code}/join/", {"nickname": "Eva"})
    owner.post(f"/rooms/{code}/rounds/", {"after": 0, "play": 1})
    page = visitor.get(play_out(Game.objects.get()).get_absolute_url())
    assert page.status == 404
    assert "once you have played the same round" in page.alert
    assert code not in page.source.lower()
