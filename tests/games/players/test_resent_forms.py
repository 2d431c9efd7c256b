"""A stranger's form that is sent again before the first answer's cookie has arrived."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from games.models import Game, Member, Player, Room
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


def twins(visitor, url="/"):
    """Two browsers with the visitor's cookies, and the fields of the page that they both show."""
    fields = {"csrfmiddlewaretoken": visitor.get(url).one("[name=csrfmiddlewaretoken]", "value")}
    twin = Visitor()
    twin.client.cookies = deepcopy(visitor.client.cookies)
    return visitor, twin, {**fields, "nickname": "Eva"}


def room_of_another():
    Visitor().post("/rooms/", {"nickname": "Owner"})
    return Room.objects.get().get_absolute_url()


@pytest.mark.parametrize("path", ["/games/", "/daily/", "/rooms/", "/me/switch/"])
def test_it_makes_one_player(visitor, path):
    first, second, fields = twins(visitor)
    for browser in (first, second):
        assert browser.post(path, fields, follow=False).status == 302
    assert Player.objects.get() == second.player
    assert Game.objects.count() <= 1


def test_it_makes_one_room(visitor):
    form_id = visitor.get("/rooms/").one("[name=form_id]", "value")
    first, second, fields = twins(visitor, "/rooms/")
    for browser in (first, second):
        browser.post("/rooms/", {**fields, "form_id": form_id}, follow=False)
    assert Room.objects.get().members.get().player == second.player


def test_someone_else_makes_one_room_by_answering_who_they_are_twice(visitor):
    visitor.add_player("Jan")
    question = visitor.submit(visitor.get("/rooms/"), "form[action='/rooms/']", nickname="Eva")
    twin = Visitor()
    twin.client.cookies = deepcopy(visitor.client.cookies)
    for browser in (visitor, twin, visitor):
        browser.submit(question, "main form", who="other")
    assert Room.objects.get().members.get().player == twin.player == visitor.player


def test_someone_else_is_added_once(visitor):
    visitor.add_player("Jan")
    first, second, fields = twins(visitor)
    for browser in (first, second):
        browser.post("/games/", {**fields, "who": "other"}, follow=False)
    assert Player.objects.count() == 2


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_joining_twice_at_once_makes_one_member(visitor):
    url = room_of_another()
    *browsers, fields = twins(visitor, url)

    def join(browser):
        try:
            return browser.post(f"{url}join/", fields, follow=False).status
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(join, browsers)) == [302, 302]
    assert Member.objects.filter(player__nickname="Eva").count() == 1


def test_an_old_form_is_no_key_to_the_player_whom_it_made(visitor):
    first, second, fields = twins(visitor)
    first.post("/me/switch/", fields, follow=False)
    with time_machine.travel(timezone.now() + timedelta(minutes=3)):
        second.post("/me/switch/", fields, follow=False)
    assert first.player != second.player


def test_namesakes_on_two_pages_are_two_players(visitor):
    first, second, fields = twins(visitor)
    first.post("/games/", fields, follow=False)
    second.submit(second.get("/"), "#start", nickname="Eva")
    assert first.player != second.player
