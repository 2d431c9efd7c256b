"""What follows from masking a name: others of that name are queued, and any masked name can be unmasked."""

import pytest

from games.domain import nicknames
from games.domain.players import naming
from tests.support.moderating import (
    ENTRIES,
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
from tests.support.rigging import entered
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("at", [ENTRIES, PLAYERS])
def test_others_who_use_the_name_wait_in_the_queue_for_as_long_as_the_mask_stands(staff, at):
    entry = entered(100, nickname="Zlý Duch")
    named_player("zly-duch")
    naming.rename(entered(90, nickname="ZLÝ DUCH").player, "Eva")
    named_player("Duch Zlý")
    answer = act(staff, "mask_names", entry if at == ENTRIES else entry.player, at=at)
    assert "Other players who use a masked name: 2." in answer.text
    assert listed(staff, answer.one(".messagelist a", "href")) == ["ZLÝ DUCH", "zly-duch"]
    assert names() == ["***", "ZLÝ DUCH"]
    undo_last(staff)
    assert listed(staff, NAME_QUEUE) == []


def test_a_namesake_who_was_approved_is_not_queued_again_by_the_next_mask(staff):
    first, second, innocent = (named_player("Zloduch") for _ in range(3))
    act(staff, "mask_names", first, at=PLAYERS)
    act(staff, "approve_players", innocent, at=NAME_QUEUE)
    act(staff, "mask_names", second, at=NAME_QUEUE)
    assert listed(staff, NAME_QUEUE) == []


@pytest.mark.parametrize("has_played", [True, False])
def test_an_earlier_name_is_unmasked_from_its_players_page(staff, has_played):
    player = entered(100, nickname="Hrubián").player if has_played else named_player("Hrubián")
    act(staff, "mask_names", player, at=PLAYERS)
    naming.rename(player, "Eva")
    page = staff.get(f"{PLAYERS}{player.pk}/change/")
    assert "earlier name masked" in page.text
    assert page.all(".row-actions [value=unmask_names]")
    assert "1 decision was logged" in act_on_page(staff, page, "unmask_names", player).text
    assert nicknames.objection_to("Hrubián") is None
    assert names() == ["Hrubián"] * has_played


def test_of_two_masked_names_the_moderator_unmasks_those_ticked(staff):
    player = entered(100, nickname="Hrubián").player
    act(staff, "mask_names", player, at=PLAYERS)
    naming.rename(player, "Protiva")
    act(staff, "mask_names", player, at=PLAYERS)
    fields = {"action": "unmask_names", "_selected_action": player.pk}
    question = staff.post(PLAYERS, fields)
    assert question.all(".name-choices bdi") == ["Hrubián", "Protiva"]
    assert question.all(".name-choices [checked] + span bdi") == ["Protiva"]
    assert "No name was ticked" in staff.post(PLAYERS, fields | {"masked_name": "", "reason": "oops"}).text
    earlier = question.one("[name=masked_name]", "value")
    staff.post(PLAYERS, fields | {"masked_name": [earlier, ""], "reason": "oops"})
    assert (names(), fresh(player).masked) == (["Hrubián"], True)


def test_a_link_to_report_an_earlier_name_leads_to_a_form_about_that_name(staff):
    player = entered(100, nickname="Hrubián & syn").player
    naming.rename(player, "Eva")
    visitor = Visitor()
    visitor.submit(visitor.get(f"/players/{player.tag}/report/", {"name": "Hrubián & syn"}), "main form")
    assert listed(staff, NAME_QUEUE) == ["Hrubián & syn"]
    assert "Made up" not in visitor.get(f"/players/{player.tag}/report/", {"name": "Made up"}).text


def test_an_earlier_name_can_be_reported_from_the_players_page_even_if_the_current_one_is_masked(staff):
    player = entered(100, nickname="Hrubián").player
    naming.rename(player, "Protiva")
    act(staff, "mask_names", player, at=PLAYERS)
    links = Visitor().get(player.get_absolute_url()).all("a[href*='/report/']", "href")
    assert [Visitor().get(link).all("[name=name]", "value") for link in links] == [["Hrubián"]] * 2


def test_a_player_is_told_of_a_masked_name_that_they_never_played_under(staff):
    player = named_player("Hrubián")
    act(staff, "mask_names", player, at=PLAYERS)
    naming.rename(player, "Eva")
    assert "had earlier" in Visitor().become(player).get("/me/").one("#masked-names")
    assert Visitor().get(player.get_absolute_url()).one("#masked-names") is None
