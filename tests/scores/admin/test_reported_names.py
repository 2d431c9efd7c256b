"""A report is about the name that its sender saw, whatever the player is called by now."""

import pytest

from games.domain.players import naming
from scores.domain import merging
from scores.models import NameReport
from tests.support.moderating import (
    LOG,
    NAME_QUEUE,
    PLAYERS,
    act,
    act_on_page,
    fresh,
    listed,
    named_player,
    names,
    undo_last,
)
from tests.support.rigging import entered, finished_game
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


def report(player, **fields):
    return Visitor().post(f"/players/{player.tag}/report/", fields)


@pytest.fixture
def player():
    """Reported as Hrubián, who is on the board, and since then called Eva."""
    player = entered(100, nickname="Hrubián").player
    report(player)
    naming.rename(player, "Eva")
    return player


@pytest.mark.parametrize("url", [NAME_QUEUE, PLAYERS])
def test_the_moderator_sees_and_masks_the_reported_name(staff, player, url):
    assert staff.get(url, {"q": player.tag}).all("td.field-open_reports") == ["offensive name: Hrubián"]
    act_on_page(staff, staff.get(url), "mask_names", player)
    assert names() == ["***"]
    assert fresh(player).public_nickname == "Eva"
    assert listed(staff, NAME_QUEUE) == []
    assert staff.get(LOG).all("td.field-about bdi") == ["Hrubián"]


def test_the_report_returns_when_the_mask_is_undone(staff, player):
    act(staff, "mask_names", player, at=PLAYERS)
    undo_last(staff)
    assert names() == listed(staff, NAME_QUEUE) == ["Hrubián"]


def test_the_report_outlasts_a_merge(staff, player):
    target = named_player("Jan")
    merging.merge(player, target)
    act(staff, "mask_names", target, at=NAME_QUEUE)
    assert names() == ["***"]
    assert fresh(target).public_nickname == "Jan"


def test_a_second_visitor_chooses_among_the_names_that_can_be_seen(staff, player):
    finished_game(50, player, "Never entered")
    naming.rename(player, "Eva")
    assert Visitor().get(f"/players/{player.tag}/report/").all("[name=name]", "value") == ["Hrubián", "Eva"]
    report(player, name="Hrubián")
    assert staff.get(NAME_QUEUE).all("td.field-open_reports") == ["offensive name: Hrubián (2×)"]
    assert report(player, name="Never entered").status == 409


@pytest.mark.parametrize(
    ("ticked", "on_board", "current", "waiting"),
    [
        (["Hrubián"], "***", "Eva", ["Eva"]),
        (["Eva"], "Hrubián", "***", ["Hrubián"]),
        ([], "Hrubián", "Eva", ["Hrubián", "Eva"]),
    ],
)
def test_of_two_reported_names_the_moderator_masks_those_ticked(
    staff, player, ticked, on_board, current, waiting
):
    report(player)
    fields = {"action": "mask_names", "_selected_action": player.pk}
    question = staff.post(NAME_QUEUE, fields)
    assert question.all("[name=seen_name][checked]", "value") == [f"{player.pk}:Hrubián", f"{player.pk}:Eva"]
    sent = question.all("[name=seen_name][type=hidden]", "value") + [f"{player.pk}:{name}" for name in ticked]
    staff.post(NAME_QUEUE, fields | {"seen_name": sent, "reason": "rude"})
    assert (names(), fresh(player).public_nickname) == ([on_board], current)
    assert listed(staff, NAME_QUEUE) == waiting


def test_a_form_that_was_opened_before_a_rename_never_hits_the_new_name():
    player = named_player("Hrubián")
    seen = Visitor().get(f"/players/{player.tag}/report/").one("[name=name]", "value")
    naming.rename(player, "Eva")
    assert "has been changed" in report(player, name=seen).alert
    assert not NameReport.objects.exists()


def test_a_masked_name_needs_no_report(staff, player):
    act(staff, "mask_names", player, at=PLAYERS)
    assert "already reviewed" in report(player, name="Hrubián").text


@pytest.fixture
def unreported():
    player = entered(100, nickname="Protiva").player
    naming.rename(player, "Zlatíčko")
    return player


@pytest.mark.parametrize(
    ("query", "ticked"), [("", []), ("?q=protiva", ["Protiva"]), ("?q=zlaticko", ["Zlatíčko"])]
)
def test_every_name_is_offered_and_only_one_that_was_searched_for_is_ticked(staff, unreported, query, ticked):
    question = staff.post(PLAYERS + query, {"action": "mask_names", "_selected_action": unreported.pk})
    assert question.all(".name-choices bdi") == ["Zlatíčko", "Protiva"]
    assert question.all(".name-choices [checked] + span bdi") == ticked


def test_the_ticks_stay_when_the_reason_is_missing(staff, unreported):
    sent = [f"{unreported.pk}:Protiva", f"{unreported.pk}:"]
    fields = {"action": "mask_names", "_selected_action": unreported.pk, "seen_name": sent, "reason": ""}
    assert staff.post(PLAYERS, fields).all(".name-choices [checked] + span bdi") == ["Protiva"]


def test_confirming_with_no_tick_masks_nothing_and_says_why(staff, unreported):
    assert "No name was ticked" in act_on_page(staff, staff.get(PLAYERS), "mask_names", unreported).text
    assert (names(), fresh(unreported).masked) == (["Protiva"], False)


def test_select_all_leaves_a_player_with_several_names_alone(staff, unreported):
    plain = named_player("Protivák")
    sent = staff.get(PLAYERS).all("[name=seen_name]", "value")
    fields = {"action": "mask_names", "_selected_action": plain.pk, "select_across": 1, "reason": "rude"}
    assert "several names" in staff.post(PLAYERS, fields | {"seen_name": sent}).text
    assert (fresh(plain).masked, fresh(unreported).masked) == (True, False)


def test_a_bare_post_masks_the_current_name_and_the_earlier_one_can_still_be_masked(staff, unreported):
    act(staff, "mask_names", unreported, at=PLAYERS)
    assert (names(), fresh(unreported).masked) == (["Protiva"], True)
    assert staff.get(f"{PLAYERS}{unreported.pk}/change/").all(".row-actions [value=mask_names]")
