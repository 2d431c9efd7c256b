"""Leaving, removal, bans and deletion, and what stays decided."""

import pytest
from django.db import transaction

from games.domain import histories, steps
from games.domain.rooms import rounds
from games.models import Deal, Room
from scores.domain import moderation
from scores.models import Action
from tests.support.rooms import Guest, gathered, later, places, play_round, register, tally

pytestmark = pytest.mark.django_db

WAYS_TO_GO = {
    "leaving": lambda owner, guest: guest.leave(),
    "removal": lambda owner, guest: owner.act("remove", player=guest.tag),
    "a ban": lambda owner, guest: moderation.decide(Action.BAN, [guest.player], None, "No."),
    "deletion": lambda owner, guest: guest.delete_data(),
}


@pytest.mark.parametrize("kind", ["friends", "class"])
@pytest.mark.parametrize("way", WAYS_TO_GO)
def test_going_ends_the_game_where_it_stands_and_only_removal_strikes_it(kind, way, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    ota, eva, _jan = gathered("Ota", "Eva", "Jan", kind=kind)
    ota.next_round()
    eva.play()
    eva.accept("pokr")
    WAYS_TO_GO[way](ota, eva)
    assert places(ota.look())[0] == (None if way == "removal" else 1, None, 22)
    assert eva.roll().status == (404 if way == "deletion" else 409)


def test_the_questions_before_going_name_the_member_and_their_game():
    ota, eva = gathered("Ota", "Eva")
    ota.next_round()
    eva.play()
    ending = "The game that Eva has under way will end where it stands."
    assert eva.submit(eva.look(), ".leave").alert == ending
    assert ending in eva.get("/me/delete/").text
    question = ota.submit(ota.look(), f"#remove-{eva.tag}")
    assert (question.status, question.one("h1")) == (409, "Remove Eva?")
    assert ending in question.alert
    assert "will be struck" in question.alert
    assert eva.game.is_open


def test_a_removed_pupil_stays_out_until_the_owner_lets_them_back_and_can_have_their_result_again():
    teacher, adam, bara, _cyril = gathered("Učitelka", "Adam", "Bára", "Cyril", kind="class")
    play_round(teacher, {adam: 200, bara: 100})
    page = adam.look()
    teacher.act("remove", player=adam.tag)
    assert "removed Adam" in adam.poll(page).alert
    assert adam.join(teacher.code).status == adam.play().status == adam.act("here").status == 403
    assert "removed" in register(teacher)[adam.tag]
    assert bara.act("readmit", player=adam.tag).status == 403
    teacher.submit(teacher.look("register/"), f"#readmit-{adam.tag}")
    assert adam.join(teacher.code).status == 200
    teacher.act("strike", result=teacher.look().one("[data-struck]", "data-result"), struck=0)
    assert places(teacher.look())[0] == (1, "Adam", 200)


def test_a_member_who_is_let_back_gets_into_a_locked_room():
    ota, eva = gathered("Ota", "Eva")
    ota.act("remove", player=eva.tag)
    ota.act("lock", locked=1)
    ota.act("readmit", player=eva.tag)
    assert eva.join(ota.code).status == 200
    assert ota.act("readmit", player="bbbbbb").status == 404


def test_a_removed_members_struck_result_does_not_decide_a_round_until_the_strike_is_taken_back():
    ota, troll = gathered("Ota", "Troll")
    play_round(ota, {ota: 100})
    troll.play()
    page = ota.act("remove", player=troll.tag)
    assert (page.one("#room", "data-decided"), page.one("#invite-friend")) == ("0", "Send the challenge")
    page = ota.act("strike", result=page.one("[data-struck]", "data-result"), struck=0)
    assert page.one("#room", "data-decided") == "1"


def test_removal_strikes_nothing_in_a_round_that_is_decided():
    ota, eva = gathered("Ota", "Eva")
    play_round(ota, {eva: 200, ota: 100})
    assert places(ota.act("remove", player=eva.tag)) == [(1, None, 200), (2, "Ota", 100)]


@pytest.mark.parametrize("other_is_member", [True, False])
@pytest.mark.parametrize("removed_is_merged", [True, False])
def test_a_merge_is_no_way_back_in(other_is_member, removed_is_merged):
    ota, eva, other, _jan = gathered("Ota", "Eva", "Evička", "Jan")
    ota.next_round()
    other.play() if other_is_member else other.leave()
    ota.act("remove", player=eva.tag)
    eva.merge_into(other) if removed_is_merged else other.merge_into(eva)
    assert eva.join(ota.code, who="same").status == other.join(ota.code, who="same").status == 403
    assert [name for rank, name, _points in places(ota.look()) if rank or name] == ["Ota", "Jan"]


def test_an_owner_who_merges_with_a_player_whom_they_removed_keeps_the_room():
    ota, phone, _eva = gathered("Ota", "Otík", "Eva")
    ota.act("remove", player=phone.tag)
    ota.merge_into(phone)
    assert phone.look().one("#room", "data-owner") == phone.tag


def test_a_latecomer_changes_nothing_until_they_have_a_result_which_can_take_the_lead(first_roll):
    first_roll(6, 6, 6, 6, 6, 6)
    ota, eva = gathered("Ota", "Eva")
    play_round(ota, {ota: 20, eva: 10})
    late = Guest("Jan")
    late.join(ota.code)
    late.play()
    late.accept("general")
    page = ota.look("rounds/1/")
    assert page.one("#room", "data-decided") == "1"
    assert places(page) == [(1, "Ota", 20), (2, "Eva", 10), (3, "Jan", 36)]
    assert page.all("#podium [data-member]", "data-member") == [ota.tag, eva.tag]
    assert "Others can still play" in page.one("#headline")
    assert tally(ota.look())[ota.tag] == (1, 20)
    late.score(300)
    assert ota.look().all("#headline bdi") == ["Jan"]
    assert "Others can still play" not in ota.close().one("#headline")


def test_a_room_that_becomes_a_class_lets_a_latecomer_finish_before_its_decided_round_closes():
    ota, eva = gathered("Ota", "Eva")
    play_round(ota, {ota: 20, eva: 10})
    late = Guest("Jan")
    late.join(ota.code, play=1)
    assert ota.act("settings", kind="class").one("#room", "data-round-status") == "open"
    late.score(30)
    assert ota.look().one("#room", "data-round-status") == "closed"


def test_a_round_is_full_at_its_limit_however_its_players_went(monkeypatch):
    monkeypatch.setattr(rounds, "MOST_GAMES", 3)
    ota, *others = gathered("Ota", "A", "B", "C")
    ota.next_round()
    for guest, way in zip(others, [Guest.leave, Guest.delete_data, Guest.look], strict=True):
        guest.play()
        way(guest)
    page = ota.play()
    assert (page.status, page.alert) == (
        409,
        "This round is full: it takes 3 games. You can play the next one.",
    )
    assert others[-1].play().status == 200
    assert "full" in Guest("D").join(ota.code, play=1).one("[role=status]")


def test_the_results_keep_a_former_members_wins_and_the_tally_says_that_it_does_not():
    ota, eva = gathered("Ota", "Eva")
    play_round(ota, {eva: 200, ota: 100})
    ota.close()
    eva.leave()
    assert ota.look("results/").all("#by-round tbody tr") == ["Ota 100", "a former member ★ 200"]
    assert ota.look().one("#tally caption") == "Only present members are listed."


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_deleting_a_player_with_many_overdue_seasons_goes_in_steps(monkeypatch):
    (ota,) = gathered("Ota")
    for _room in range(3 * histories.ROOMS_AT_ONCE):
        ota.make()
        ota.act("season", rounds=3, days=1, after=0)
    seen = []

    def note_progress():
        assert transaction.get_autocommit()
        seen.append((Deal.objects.filter(closed=False).count(), Room.objects.count()))

    monkeypatch.setattr(steps, "give_way", note_progress)
    with later(days=30):
        ota.delete_data()
    assert [running for running, _rooms in seen[:7]] == [13, 11, 9, 7, 5, 3, 1]
    assert [rooms for _running, rooms in seen[7:]] == [11, 6, 5]
    assert not Room.objects.exists()
