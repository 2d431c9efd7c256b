from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.models import Browser, Player
from scores.domain import moderation
from scores.models import Action, Decision
from tests.support.histories import link_of, player_with, stats
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


def test_the_private_link_is_offered_after_an_entry_until_there_is_one(visitor):
    visitor.start()
    visitor.finish()
    assert "/me/link/" in visitor.enter().all("a", "href")
    link_of(visitor)
    assert "/me/link/" not in visitor.enter().all("a", "href")


def test_the_link_is_stored_as_a_hash_and_changes_nothing_until_confirmed(visitor):
    owner = player_with(100, "Pavel")
    link = link_of(owner)
    assert link.split("/")[2] not in str(list(Player.objects.values()))
    assert visitor.get(link).status == 200
    assert Browser.objects.count() == 1
    with time_machine.travel(timezone.now() + timedelta(days=300)):
        visitor.post(link)
    assert visitor.player == owner.player


@pytest.mark.parametrize(("fields", "still_in"), [({}, True), ({"sign_out": 1}, False)])
def test_replacing_the_link_ends_it_and_may_sign_the_others_out(visitor, fields, still_in):
    owner = player_with(100, "Pavel")
    old = link_of(owner)
    visitor.post(old)
    link_of(owner, **fields)
    assert Visitor().post(old).status == 404
    assert visitor.get(owner.url).status == (200 if still_in else 404)
    assert owner.get(owner.url).status == 200


def test_two_histories_merge_into_one_only_on_request():
    owner = player_with(100, "Phone")
    other = player_with(200, "Chat app")
    link = link_of(owner)
    assert other.post(link).status == 422
    assert Player.objects.count() == 2
    page = other.post(link, {"history": "merge"})
    assert list(stats(page).values()) == ["200", "1.", "2", "150.0", "2", "1"]
    assert owner.game.status == "playing"
    assert other.game.status == "abandoned"
    assert Player.objects.count() == 1
    assert owner.get("/").rows == [(1, "Chat app", 200)]


def test_a_history_that_is_left_behind_stays_on_the_boards():
    owner = player_with(100, "Phone")
    other = player_with(200, "Chat app")
    other.post(link_of(owner), {"history": "leave"})
    assert other.player == owner.player
    assert len(other.get("/").rows) == 2


@pytest.mark.parametrize("history", ["merge", "leave"])
def test_a_ban_carries_over(history):
    owner = player_with(100, "Fresh")
    other = player_with(200, "Banned")
    moderation.decide(Action.BAN, [other.player], None, "test")
    link = link_of(owner)
    assert "This browser is banned" in other.get(link).text
    other.post(link, {"history": history})
    assert owner.player.banned is True
    assert owner.get("/scores/").rows == []


def test_a_merge_keeps_both_private_links_until_one_is_replaced():
    owner = player_with(100, "Phone")
    other = player_with(200, "Chat app")
    links = [link_of(owner), link_of(other)]
    other.post(links[0], {"history": "merge"})
    assert [Visitor().get(link).status for link in links] == [200, 200]
    link_of(other)
    assert [Visitor().get(link).status for link in links] == [404, 404]


def test_a_mask_covers_the_same_name_in_a_merged_history():
    owner = player_with(100, "Rude")
    other = player_with(200, "rude")
    moderation.decide(Action.MASK, [owner.game], None, "test")
    other.post(link_of(owner), {"history": "merge"})
    assert owner.get("/scores/").rows == [(1, "***", 200), (2, "***", 100)]


def test_a_ban_is_undone_from_its_own_line_after_a_merge(moderator):
    owner = player_with(100, "Franta")
    banned = player_with(200, "Karel")
    moderation.decide(Action.BAN, [banned.player], moderator, "a mistake")
    banned.post(link_of(owner), {"history": "merge"})
    assert moderation.undo([Decision.objects.earliest("pk")], moderator, "sorry") == 1
    assert len(Visitor().get("/scores/").rows) == 2
