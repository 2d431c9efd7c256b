"""One person, twice: someone who comes back on another device."""

import pytest

from tests.support.rooms import (
    Guest,
    gathered,
    places,
    play_round,
    standings,
    tally,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def last_week():
    teacher, sarka, jan = guests = gathered("Učitelka", "Šárka", "Jan", kind="class")
    play_round(teacher, {sarka: 200, jan: 100})
    return guests


def back_as(name, room_of):
    guest = Guest(name)
    guest.page = guest.join(room_of.code)
    return guest


def test_whoever_joins_under_a_members_name_is_told_and_the_owner_makes_the_two_one(last_week):
    teacher, sarka, jan = last_week
    new = back_as("SARKA", teacher)
    assert "in this room already" in new.page.one("[role=status]")
    for _twice in range(2):
        page = teacher.act("same", player=new.tag, was=sarka.tag)
    assert page.status == 200
    assert tally(page) == {new.tag: (1, 200), jan.tag: (0, 100)}
    assert not new.player.games.exists()
    assert sarka.look().one("#join")


def test_a_result_passes_only_where_the_new_member_has_none(last_week):
    teacher, sarka, jan = last_week
    new = back_as("Šárka", teacher)
    play_round(teacher, {sarka: 300, new: 50, jan: 100})
    teacher.act("same", player=new.tag, was=sarka.tag)
    assert places(teacher.look("rounds/2/")) == [(1, None, 300), (2, "Jan", 100), (3, "Šárka", 50)]
    assert tally(teacher.look())[new.tag] == (1, 250)


def test_one_press_takes_every_clear_pair_and_no_other(last_week):
    teacher, _sarka, _jan = last_week
    adams = [back_as("Adam", teacher) for _each in range(2)]
    play_round(teacher, dict.fromkeys(adams, 70))
    teacher.close()
    new_sarka, *_others = (back_as(name, teacher) for name in ("šárka", "Jan", "Jan", "Učitelka"))
    screen = teacher.submit(teacher.look("screen/"), "#all-pairs")
    assert screen.one("#room", "data-owner") == teacher.tag
    page = teacher.look()
    assert sorted(standings(page, "nickname")) == ["Adam", "Adam", "Jan", "Jan", "Jan", "Učitelka", "šárka"]
    assert tally(page)[new_sarka.tag] == (1, 200)


def test_it_needs_the_owner_and_equal_names(last_week):
    teacher, sarka, jan = last_week
    new = back_as("Šárka", teacher)
    assert new.act("same", player=new.tag, was=sarka.tag).status == 403
    assert teacher.act("same", player=new.tag, was=jan.tag).status == 422
    assert teacher.act("same", player=new.tag, was=new.tag).status == 422
    assert teacher.act("same", player=new.tag).status == 422
    assert tally(teacher.look())[sarka.tag] == (1, 200)


def test_two_of_one_name_in_a_new_class_are_no_clear_pair():
    teacher, _one, _other = gathered("Učitelka", "Jakub", "Jakub", kind="class")
    assert not teacher.look("screen/").all("#all-pairs")
    assert standings(teacher.act("same", all=1), "nickname") == ["Jakub", "Jakub"]
