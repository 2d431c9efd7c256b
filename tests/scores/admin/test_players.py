"""Masks, reports and flags on a player's name."""

import pytest

from games.domain.players import naming
from games.models import BlockedWord, Player
from scores.domain import flags
from scores.models import Decision
from tests.support.moderating import (
    LOG,
    NAME_QUEUE,
    PLAYERS,
    QUEUE,
    act,
    act_on_page,
    fresh,
    listed,
    named_player,
    names,
    room_of,
    undo_last,
)
from tests.support.rigging import entered
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


def report_name(player, visitor=None):
    return (visitor or Visitor()).post(f"/players/{player.tag}/report/")


def test_masking_an_entry_masks_the_current_name_if_it_is_the_same(staff):
    same, renamed = entered(100, nickname="Hrubián"), entered(100, nickname="Trouba")
    naming.rename(same.player, "HRUBIAN")
    naming.rename(renamed.player, "Eva")
    act(staff, "mask_names", same, renamed)
    assert fresh(same.player).public_nickname == "***"
    assert fresh(renamed.player).public_nickname == "Eva"
    undo = act(staff, "undo_decisions", *Decision.objects.all(), at=LOG)
    assert "2 decisions" in undo.text
    assert fresh(same.player).public_nickname == "HRUBIAN"


def test_a_name_with_no_game_is_found_masked_and_refused(staff):
    player = named_player("Hrubián")
    room = room_of(player)
    assert listed(staff, PLAYERS, q="hrubian") == ["Hrubián"]
    act(staff, "mask_names", player, at=PLAYERS)
    assert fresh(player).masked
    assert fresh(room).version > room.version
    assert Visitor().start("Hrubián").status == 422


def test_undoing_an_unmasking_leaves_a_new_name_alone(staff):
    player = entered(100, nickname="Hrubián").player
    act(staff, "mask_names", player, at=PLAYERS)
    act(staff, "unmask_names", player, at=PLAYERS)
    naming.rename(player, "Eva")
    undo_last(staff)
    assert not fresh(player).masked
    assert names() == ["***"]


def test_a_mask_takes_the_name_that_the_list_showed_though_it_has_changed(staff):
    player = entered(100, nickname="Hrubián").player
    page = staff.get(PLAYERS)
    naming.rename(player, "Eva")
    act_on_page(staff, page, "mask_names", player)
    assert names() == ["***"]
    assert not fresh(player).masked


def test_an_approval_leaves_a_name_that_the_list_did_not_show(staff):
    player = named_player("Supertrouba")
    Player.objects.update(name_is_doubtful=True)
    page = staff.get(NAME_QUEUE)
    Player.objects.update(nickname="Megatrouba")
    assert "changed meanwhile" in act_on_page(staff, page, "approve_players", player).text
    assert listed(staff, NAME_QUEUE) == ["Megatrouba"]


@pytest.mark.slow
def test_a_reported_name_waits_until_it_is_approved(staff, visitor):
    player = named_player("Hrubián")
    assert "have your report" in report_name(player, visitor).text
    assert staff.get("/admin/").one("#queue-of-names") == "1 name waits in the queue"
    act_on_page(staff, staff.get(NAME_QUEUE), "approve_players", player)
    assert listed(staff, NAME_QUEUE) == []
    assert "already reviewed" in report_name(player, visitor).text


def test_nobody_reports_their_own_name(visitor):
    player = named_player("Eva")
    assert report_name(player, visitor.become(player)).status == 422


def test_a_doubtful_name_waits_until_it_is_approved_and_returns_if_that_is_undone(staff):
    player = named_player("Supertrouba")
    Player.objects.update(name_is_doubtful=True)
    assert staff.get(NAME_QUEUE, {"ground": "doubtful"}).all("td.field-open_reports") == ["doubtful name"]
    act(staff, "approve_players", player, at=NAME_QUEUE)
    assert listed(staff, NAME_QUEUE) == []
    undo_last(staff)
    assert listed(staff, NAME_QUEUE) == ["Supertrouba"]


def test_a_current_name_that_a_new_word_catches_is_queued_once(staff):
    named_player("Ty trouba")
    staff.post("/admin/games/blockedword/add/", {"word": "trouba"})
    flags.flag_names(["Ty trouba"])
    assert staff.get(NAME_QUEUE).all("td.field-open_reports") == ["offensive name"]
    assert staff.get(LOG, {"q": "trouba"}).all("td.field-about") == ["trouba"]


def test_an_entry_under_a_doubtful_name_is_queued_but_never_held_and_only_until_approved(staff, settings):
    settings.KOSTKY_HOLD_FLAGGED = True
    BlockedWord.objects.create(word="trouba", folded="trouba")
    entry = entered(100, nickname="Supertroubax")
    assert entry.listed
    assert listed(staff, QUEUE, ground="doubtful") == ["Supertroubax"]
    act(staff, "approve_entries", entry)
    assert not entered(90, entry.player, "Supertroubax").queued


def test_a_new_word_queues_a_name_that_is_only_on_its_players_games(staff):
    naming.rename(entered(100, nickname="Ty trouba").player, "Eva")
    staff.post("/admin/games/blockedword/add/", {"word": "trouba"})
    assert listed(staff, NAME_QUEUE) == ["Ty trouba"]


def test_the_answer_to_a_new_word_leads_to_a_name_that_is_on_no_game(staff):
    named_player("Ty trouba")
    answer = staff.post("/admin/games/blockedword/add/", {"word": "trouba"})
    _games, queues = answer.all(".messagelist a", "href")
    assert NAME_QUEUE in staff.get(queues).all("#content a", "href")
    assert listed(staff, NAME_QUEUE) == ["Ty trouba"]
