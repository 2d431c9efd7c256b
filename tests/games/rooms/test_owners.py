import pytest

from scores.domain import moderation
from scores.domain.audit_totals import faults_of_totals
from scores.models import Action
from tests.support.rooms import (
    gathered,
    play_round,
    standings,
)

pytestmark = pytest.mark.django_db


def owner(guest):
    return guest.look().one("#room", "data-owner")


def test_the_owner_hands_the_room_over_and_the_form_is_safe_to_send_twice():
    ota, eva, jan = gathered("Ota", "Eva", "Jan")
    for _twice in range(2):
        assert ota.act("owner", player=jan.tag).status == 200
    assert owner(eva) == jan.tag
    assert ota.act("lock", locked=1).status == 403
    assert eva.act("owner", player=eva.tag).status == 403
    assert jan.act("owner", player="bbbbbb").status == 404


def test_an_owner_who_comes_back_does_not_get_the_room_back():
    ota, eva, jan = gathered("Ota", "Eva", "Jan")
    play_round(ota, {ota: 100})
    ota.leave()
    ota.join(ota.code)
    assert owner(ota) == eva.tag
    eva.leave()
    assert owner(ota) == jan.tag


@pytest.mark.parametrize("way", ["ban", "deletion"])
def test_the_member_of_longest_standing_gets_the_room_of_an_owner_who_is_gone(way):
    ota, eva, _jan = gathered("Ota", "Eva", "Jan")
    moderation.decide(Action.BAN, [ota.player], None, "No.") if way == "ban" else ota.delete_data()
    assert owner(eva) == eva.tag


def test_the_owner_of_a_locked_room_is_told_what_leaving_costs_and_asked():
    ota, eva = gathered("Ota", "Eva")
    question = ota.submit(ota.act("lock", locked=1), ".leave")
    assert question.status == 409
    assert question.alert == "Eva will own the room. The room is locked, so you cannot come back."
    assert owner(eva) == ota.tag
    ota.submit(question, "main form")
    assert owner(eva) == eva.tag


def test_a_member_who_can_come_back_leaves_unasked():
    ota, eva = gathered("Ota", "Eva")
    assert eva.submit(eva.look(), ".leave").status == 200
    assert standings(ota.look(), "nickname") == ["Ota"]


@pytest.mark.parametrize("way", ["leaving", "deletion"])
def test_a_class_never_passes_to_a_pupil_and_its_owner_is_told_so_first(way, moderator):
    teacher, adam, bara = gathered("Učitelka", "Adam", "Bára", kind="class")
    question = teacher.submit(teacher.look(), ".leave") if way == "leaving" else teacher.get("/me/delete/")
    assert "no owner until a moderator gives it one" in question.text
    teacher.submit(question, "main form") if way == "leaving" else teacher.delete_data()
    teacher.join(teacher.code)
    assert not owner(adam)
    assert adam.look("results.csv").status == teacher.next_round().status == 403
    assert list(faults_of_totals()) == []
    moderation.hand_over(adam.room, teacher.tag, moderator, "She asked.")
    assert owner(bara) == teacher.tag


def test_a_lifted_ban_gives_a_class_back_to_its_owner():
    teacher, adam = gathered("Učitelka", "Adam", kind="class")
    moderation.decide(Action.BAN, [teacher.player], None, "No.")
    assert not owner(adam)
    moderation.decide(Action.UNBAN, [teacher.player], None, "A mistake.")
    assert owner(adam) == teacher.tag
