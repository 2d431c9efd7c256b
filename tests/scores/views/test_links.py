from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from games.models import Browser, DeviceLink, Player
from scores.domain import moderation, private_links
from scores.models import Action, Decision
from tests.support.histories import key_of, link_of, player_with, stats
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


FOLLOW_FORM = "main form"


def test_a_link_is_stored_as_a_hash_and_no_preview_uses_it_up(visitor):
    owner = player_with(100, "Pavel")
    link = link_of(owner)
    assert link.split("/")[2] not in str(list(DeviceLink.objects.values()))
    assert Visitor().get(link).status == Visitor().client.head(link).status_code == 200
    assert Browser.objects.count() == 1
    visitor.post(link)
    assert visitor.player == owner.player


@pytest.mark.parametrize("history", [None, "keep", "merge", "leave"])
def test_a_link_lets_in_one_browser_which_may_send_its_form_twice(history):
    owner = player_with(100, "Pavel")
    link = link_of(owner)
    first = player_with(200, "Jan") if history else Visitor()
    for _ in range(2):
        assert first.post(link, {"history": history or ""}).status == 200
        assert first.player == owner.player
    for page in (Visitor().get(link), Visitor().post(link), Visitor().post("/link/", {"key": link})):
        assert page.status == 404
        assert "works once" in page.alert
        assert page.all("[name=key]")
        assert "Pavel" not in page.source


def test_a_form_that_is_resent_before_its_cookie_arrives_gets_in_until_its_browser_signs_out(visitor):
    owner = player_with(100, "Pavel")
    page = visitor.get(link_of(owner))
    twin, next_person = Visitor(), Visitor()
    visitor.submit(page, FOLLOW_FORM)
    assert twin.submit(page, FOLLOW_FORM).status == 200
    assert owner.player.browsers.count() == 2
    visitor.sign_out(owner.player)
    assert next_person.submit(page, FOLLOW_FORM).status == 404


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_of_browsers_that_send_a_link_at_once_one_gets_in():
    owner = player_with(100, "Pavel")
    link = link_of(owner)

    def follow(_number):
        try:
            return Visitor().post(link, follow=False).status
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        assert sorted(threads.map(follow, range(6))) == [302] + [404] * 5
    assert owner.player.browsers.count() == 2


@pytest.mark.parametrize(("seconds", "status", "rows"), [(590, 200, 1), (601, 404, 0)])
def test_a_link_lasts_ten_minutes_and_is_then_swept_away(visitor, seconds, status, rows):
    link = link_of(player_with(100, "Pavel"))
    with time_machine.travel(timezone.now() + timedelta(seconds=seconds)):
        assert visitor.post(link).status == status
        private_links.clear_expired()
    assert DeviceLink.objects.count() == rows


def test_a_refusal_does_not_use_a_link_up():
    link = link_of(player_with(100, "Pavel"))
    assert player_with(200, "Jan").post(link).status == 422
    assert Visitor().post(link).status == 200


def test_a_player_has_only_their_latest_links(visitor):
    player = visitor.add_player("Eva")
    oldest, *others = [private_links.make(player) for _ in range(private_links.MOST_LINKS + 1)]
    assert private_links.find(oldest) is None
    assert all(map(private_links.find, others))


def test_a_link_is_shown_only_to_its_player_and_only_while_it_works():
    tablet = player_with(100, "Eva")
    eva, link = tablet.player, link_of(tablet)
    tablet.add_player("Jan")
    assert not tablet.get("/me/link/device/").all("#private-link")
    tablet.switch_to(eva)
    assert tablet.get("/me/link/device/").all("#private-link")
    Visitor().post(link)
    assert not tablet.get("/me/link/device/").all("#private-link")


def test_two_histories_merge_into_one_only_on_request():
    owner = player_with(100, "Phone")
    other = player_with(200, "Chat app")
    link = link_of(owner)
    assert other.post(link).status == 422
    assert Player.objects.count() == 2
    page = other.post(link, {"history": "merge"})
    games, best, _rank, *counts = stats(page).values()
    assert (games, best) == ("4", "200")
    assert counts == ["2", "1", "150.0"]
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


def test_the_links_page_preselects_nothing_and_says_what_is_at_stake():
    link = link_of(player_with(100, "Phone"))
    page = player_with(200, "Chat app").get(link)
    assert page.all("[name=history]", "value") == ["keep", "merge", "leave"]
    assert page.all("[name=history][checked]") == []
    assert "for good" in page.text
    assert page.one("#stranded a", "href") == "/me/link/"


def test_games_with_a_key_of_their_own_are_not_called_stranded():
    other = player_with(200, "Chat app")
    key_of(other)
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
    key_of(owner, sign_out=1)
    for url in ("/", "/me/", owner.url):
        assert visitor.get(url).one("#signed-out")
    visitor.start("Jan")
    assert visitor.get("/me/").one("#signed-out") is None


@pytest.mark.parametrize("by_leaving", [False, True])
def test_a_browser_that_forgets_a_player_leaves_no_unused_link_of_theirs(by_leaving):
    borrowed = player_with(100, "Pavel")
    links = [link_of(borrowed), link_of(borrowed)]
    if by_leaving:
        borrowed.post(link_of(player_with(200, "Jan")), {"history": "leave"})
    else:
        borrowed.sign_out(borrowed.player)
    assert [Visitor().post(link).status for link in links] == [404, 404]


def test_whoever_moves_to_their_phone_is_told_to_confirm_there_first_and_then_stays_in():
    borrowed, phone = player_with(100, "Pavel"), Visitor()
    question = phone.get(link_of(borrowed))
    assert "Confirm it on the other device" in borrowed.get("/me/sign-out/").one("#stranded")
    phone.submit(question, FOLLOW_FORM)
    assert "Confirm it" not in borrowed.get("/me/sign-out/").one("#stranded")
    borrowed.sign_out(borrowed.player)
    assert phone.get(borrowed.url).status == 200
