"""Who plays in a room or on today's dice, whose forms never rename unasked."""

import pytest

from games.domain.refusals import Refusal
from games.models import Player
from games.web.players import typed_names
from tests.support.visitors import Page


@pytest.fixture
def send(rf, visitor):
    def request_with(**fields):
        rf.cookies = visitor.client.cookies
        return rf.post("/rooms/", fields)

    return request_with


@pytest.fixture
def eva(visitor):
    return visitor.add_player("Eva")


def test_a_stranger_becomes_a_player_of_the_typed_name(send):
    assert typed_names.take(send(nickname="Jan")).player == Player.objects.get(nickname="Jan")


@pytest.mark.parametrize("fields", [{"nickname": "Eva"}, {"nickname": "Jan", "who": "same"}])
def test_a_player_goes_on_as_themselves(send, eva, fields):
    player = typed_names.take(send(**fields)).player
    assert player == eva
    assert player.nickname == "Eva"


def test_the_answer_that_it_is_a_new_name_renames(send, eva):
    typed_names.take(send(nickname="Jan", who="rename"))
    assert Player.objects.get().nickname == "Jan"


def test_the_answer_that_it_is_someone_else_adds_them(send, eva):
    assert typed_names.take(send(nickname="Jan", who="other")).player != eva


def test_the_name_of_another_of_the_browsers_players_changes_to_them(send, visitor, eva):
    visitor.add_player("Jan")
    assert typed_names.take(send(nickname="Eva")).player == eva


def test_a_masked_player_takes_a_new_name_unasked(send, eva):
    Player.objects.update(masked=True)
    assert typed_names.take(send(nickname="Jana")).player == eva


def test_a_different_name_is_asked_about_with_all_fields_carried_along(send, eva):
    request = send(nickname="Jan", dice="own")
    with pytest.raises(typed_names.WhoIsIt) as question:
        typed_names.take(request)
    page = Page(typed_names.ask_who(request, question.value))
    assert page.status == 409
    assert page.one("main form", "action") == "/rooms/"
    assert page.one("[name=dice]", "value") == "own"
    assert page.all("[name=who]", "value") == ["other", "rename", "same"]


@pytest.mark.parametrize("fields", [{"nickname": " "}, {"nickname": "Jan", "who": "cat"}])
def test_a_malformed_form_is_refused(send, fields):
    with pytest.raises(Refusal):
        typed_names.take(send(**fields))
