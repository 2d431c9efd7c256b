from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import User
from django.utils import timezone

from games.domain.players import naming
from games.domain.rooms import membership, rounds
from games.web.rooms import polls
from scores.domain import moderation
from scores.models import Action
from tests.support.queries import count_queries
from tests.support.rooms import Guest, standings


@pytest.mark.parametrize("path", ["", "screen/", "rounds/1/"])
def test_a_poll_that_finds_nothing_new_is_a_204_for_one_query(trio, path, django_assert_num_queries):
    ota = trio[0]
    page = ota.look(path)
    with django_assert_num_queries(1):
        assert ota.poll(page).status == 204


CHANGES = {
    "a move": lambda ota, eva: eva.roll(),
    "joining": lambda ota, eva: Guest("Petr").join(ota.code),
    "leaving": lambda ota, eva: eva.leave(),
    "a new name": lambda ota, eva: eva.post("/me/name/", {"nickname": "Evička"}),
    "deleting": lambda ota, eva: eva.post("/me/delete/", {"confirm": eva.tag}),
    "a ban": lambda ota, eva: moderation.decide(Action.BAN, [eva.player], User.objects.create(), "No."),
    "a mask": lambda ota, eva: moderation.decide(Action.MASK, [eva.player], User.objects.create(), "No."),
    "closing": lambda ota, eva: ota.close(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_screen_shows_each_change_at_its_next_poll(trio, change):
    ota, eva, _jan = trio
    eva.play()
    screen = ota.look("screen/")
    CHANGES[change](ota, eva)
    news = ota.poll(screen)
    assert news.status == 200
    marks = ("nickname", "state", "rolls-left")
    assert standings(news, *marks) != standings(screen, *marks)
    assert "<header" not in news.source
    assert ota.poll(news).status == 204


def test_a_poll_notices_a_deadline_that_nothing_else_has(trio):
    ota = trio[0]
    page = ota.look()
    with time_machine.travel(timezone.now() + timedelta(days=7, seconds=1)):
        assert ota.poll(page).one("#room", "data-round-status") == "closed"


def test_a_refused_action_leaves_a_page_that_is_current(trio):
    eva = trio[1]
    assert eva.poll(eva.act("lock", locked=1)).status == 204


@pytest.mark.slow
def test_a_tables_poll_leaves_the_game_alone_until_the_round_ends_it(trio):
    ota, eva, jan = trio
    eva.play()
    table = eva.poll(eva.roll())
    assert eva.poll(table).status == 204
    jan.play()
    news = eva.poll(table)
    assert news.one("#game") is None
    assert "Jan" in news.one("#place")
    ota.next_round(confirm=1)
    table = eva.poll(news)
    assert table.response["HX-Retarget"] == "#main"
    assert table.state[0] == "abandoned"
    assert table.one("#play") == "Play round 2"


@pytest.mark.slow
def test_the_table_lists_the_first_few_and_the_viewer_for_the_same_queries_in_any_crowd(trio):
    _ota, eva, jan = trio
    jan.play()
    eva.play()
    room = eva.room
    few = [count_queries(eva.get, eva.url), count_queries(jan.look)]
    last = Guest("Poslední")
    for number in range(12):
        player = naming.new_player()
        naming.rename(player, f"Žák {number}")
        membership.join(room, player)
        rounds.play(room, player)
    last.join(room.code)
    listed = standings(last.play(), "nickname")
    assert listed[:3] == ["Eva", "Jan", "Žák 0"]
    assert listed[-1] == "Poslední"
    assert [count_queries(eva.get, eva.url), count_queries(jan.look)] == few


def test_a_member_who_is_removed_is_told_by_their_next_poll(trio):
    ota, eva, _jan = trio
    page = eva.look()
    ota.act("remove", player=eva.tag)
    news = eva.poll(page)
    assert "removed Eva" in news.alert
    assert news.one("#invite") is None


def test_a_poll_from_a_page_of_another_release_gets_the_404_on_which_that_page_reloads(trio, monkeypatch):
    eva = trio[1]
    pages = [eva.look(), eva.look("screen/"), eva.look("rounds/1/"), eva.play()]
    monkeypatch.setattr(polls, "release", lambda: "later")
    for page in pages:
        answer = eva.poll(page)
        assert answer.status == 404
        assert answer.one("#main [role=alert]")
