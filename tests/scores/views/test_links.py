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


@pytest.mark.slow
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
    best, _rank, *counts = stats(page).values()
    assert best == "200"
    assert counts == ["2", "150.0", "2", "1"]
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


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_merge_keeps_both_private_links_until_one_is_replaced():
    owner = player_with(100, "Phone")
    other = player_with(200, "Chat app")
    links = [link_of(owner), link_of(other)]
    other.post(links[0], {"history": "merge"})
    assert [Visitor().get(link).status for link in links] == [200, 200]
    link_of(other)
    assert [Visitor().get(link).status for link in links] == [404, 404]


@pytest.mark.slow
def test_a_mask_covers_the_same_name_in_a_merged_history():
    owner = player_with(100, "Rude")
    other = player_with(200, "rude")
    moderation.decide(Action.MASK, [owner.game], None, "test")
    other.post(link_of(owner), {"history": "merge"})
    assert owner.get("/scores/").rows == [(1, "***", 200), (2, "***", 100)]


@pytest.mark.slow
def test_a_ban_is_undone_from_its_own_line_after_a_merge(moderator):
    owner = player_with(100, "Franta")
    banned = player_with(200, "Karel")
    moderation.decide(Action.BAN, [banned.player], moderator, "a mistake")
    banned.post(link_of(owner), {"history": "merge"})
    assert moderation.undo([Decision.objects.earliest("pk")], moderator, "sorry") == 1
    assert len(Visitor().get("/scores/").rows) == 2


LINK_FORM = "form[action='/me/link/']"
FOLLOW_FORM = "main form"


def test_replacing_a_link_from_its_page_needs_confirming():
    owner = player_with(100, "Pavel")
    link = link_of(owner)
    page = owner.get("/me/link/")
    assert owner.submit(page, LINK_FORM).status == 422
    assert Visitor().get(link).status == 200
    assert owner.submit(page, LINK_FORM, confirm=1).status == 200
    assert Visitor().get(link).status == 404


@pytest.mark.parametrize("had_a_link", [False, True])
def test_an_older_tab_cannot_end_the_link_that_was_just_saved(had_a_link):
    owner = player_with(100, "Pavel")
    if had_a_link:
        link_of(owner)
    older_tab = owner.get("/me/link/")
    link = link_of(owner)
    assert owner.submit(older_tab, LINK_FORM, confirm=1).status == 409
    assert Visitor().get(link).status == 200


def test_one_players_page_makes_no_link_for_another():
    tablet = player_with(100, "Eva")
    evas_page = tablet.get("/me/link/")
    jan = tablet.add_player("Jan")
    assert tablet.submit(evas_page, LINK_FORM).status == 409
    assert not jan.links.exists()


def test_the_links_page_preselects_nothing_and_says_what_is_at_stake():
    link = link_of(player_with(100, "Phone"))
    page = player_with(200, "Chat app").get(link)
    assert page.all("[name=history]", "value") == ["keep", "merge", "leave"]
    assert page.all("[name=history][checked]") == []
    assert "for good" in page.text
    assert page.one("#stranded a", "href") == "/me/link/"


def test_games_with_a_link_of_their_own_are_not_called_stranded():
    other = player_with(200, "Chat app")
    link_of(other)
    assert other.get(link_of(player_with(100, "Phone"))).one("#stranded") is None


def test_both_can_be_kept_as_two_players_of_one_browser():
    owner = player_with(100, "Eva")
    tablet = player_with(200, "Jan")
    jan = tablet.player
    tablet.post(link_of(owner), {"history": "keep"})
    assert tablet.player == owner.player
    tablet.switch_to(jan)
    assert tablet.get(tablet.url).status == 200


def test_a_named_player_with_no_game_is_not_merged_unasked(visitor):
    jan = visitor.add_player("Jan")
    visitor.post(link_of(player_with(100, "Eva")))
    assert visitor.switch_to(jan).status == 200


def test_the_link_of_a_player_who_is_already_here_changes_to_them():
    tablet = player_with(100, "Eva")
    eva = tablet.player
    link = link_of(tablet)
    tablet.start("Jan", who="other")
    tablet.post(link)
    assert tablet.player == eva
    assert eva.browsers.count() == 1


def test_a_page_that_showed_one_player_does_not_merge_another():
    tablet = player_with(200, "Eva")
    evas_page = tablet.get(link_of(player_with(100, "Eva's phone")))
    tablet.start("Jan", who="other")
    assert tablet.submit(evas_page, FOLLOW_FORM, history="merge").status == 409
    assert Player.objects.count() == 3


def test_a_link_adds_no_player_beside_a_banned_one():
    tablet = player_with(200, "Banned")
    moderation.decide(Action.BAN, [tablet.player], None, "test")
    assert tablet.post(link_of(player_with(100, "Fresh")), {"history": "keep"}).status == 403


def test_a_merge_keeps_the_name_of_the_links_owner():
    owner = player_with(100, "Phone")
    player_with(200, "Chat app").post(link_of(owner), {"history": "merge"})
    assert owner.player.nickname == "Phone"


def test_two_players_of_one_browser_who_merge_are_signed_out_as_one():
    tablet = player_with(100, "Eva")
    link = link_of(tablet)
    tablet.start("Evička", who="other")
    tablet.post(link, {"history": "merge"})
    tablet.sign_out(tablet.player)
    assert tablet.get("/me/").one("#player") is None


def test_a_browser_that_was_signed_out_from_elsewhere_is_told_so(visitor):
    owner = player_with(100, "Pavel")
    visitor.post(link_of(owner))
    link_of(owner, sign_out=1)
    for url in ("/", "/me/", owner.url):
        assert visitor.get(url).one("#signed-out")
    visitor.start("Jan")
    assert visitor.get("/me/").one("#signed-out") is None
