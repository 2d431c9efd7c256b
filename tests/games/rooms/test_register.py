"""A class's names, who is here, and its register."""

import json

import pytest

from games.models import Member, Result
from scores.domain import moderation, names_in_use, queues, word_lists
from scores.models import Action
from tests.support.rooms import Guest, gathered, later, places, play_round, register, standings

pytestmark = pytest.mark.django_db


@pytest.fixture
def school():
    return gathered("Učitelka", "Adam", "Bára", "Cyril", kind="class")


def is_decided(guest):
    return guest.look().one("#room", "data-decided") == "1"


def test_a_new_nickname_changes_nothing_in_a_class_even_after_leaving_and_coming_back(school):
    teacher, adam, bara, cyril = school
    play_round(teacher, {adam: 200, bara: 150, cyril: 100})
    adam.leave()
    adam.post("/me/name/", {"nickname": "Bára"})
    assert adam.join(teacher.code, who="same").status == 200
    assert places(teacher.look())[0] == (1, "Adam", 200)
    assert "Adam" in bara.get(adam.url).one("title")


def test_the_name_of_a_pupil_who_left_before_playing_is_kept_for_them(school):
    teacher, adam, *_others = school
    teacher.act("rename", player=adam.tag, name="Adam Novák")
    adam.leave()
    other = Guest("adam novak")
    other.join(teacher.code)
    adam.join(teacher.code)
    assert [register(teacher)[guest.tag]["nickname"] for guest in (adam, other)] == [
        "Adam Novák",
        "adam novak 2",
    ]


def test_only_the_owner_renames_and_only_to_a_free_and_decent_name(school, moderator):
    teacher, adam, bara, _cyril = school
    word_lists.block(["trouba"], moderator)
    assert adam.act("rename", player=adam.tag, name="Král").status == 403
    for name in ("BARA", "Trouba", " ", "x" * 25):
        page = teacher.act("rename", player=adam.tag, name=name, back="register")
        assert (page.status, page.one(f"#name-{adam.tag}", "value")) == (422, name)
    for name in ("adam", "<b>Á</b>", "<b>Á</b>"):
        assert standings(teacher.act("rename", player=adam.tag, name=name), "nickname")[0] == name
    assert adam.player.nickname == "Adam"
    teacher.act("settings", kind="friends")
    assert teacher.act("rename", player=bara.tag, name="Barča").status == 409
    assert standings(teacher.look(), "nickname")[1] == "Adam"


def test_a_click_on_a_name_on_the_wall_leads_to_a_page_with_no_results(school):
    teacher, adam, bara, cyril = school
    play_round(teacher, {adam: 211, bara: 177, cyril: 133})
    page = teacher.get(teacher.look("screen/").one("#podium a", "href"))
    assert not any(word in page.text for word in ("211", "Bára", "Cyril"))
    assert teacher.submit(page, ".rename", name="Bára").one(".rename [name=name]", "value") == "Bára"
    assert teacher.submit(page, ".rename", name="Adámek").one("#podium .who") == "Adámek"
    assert not adam.look("screen/").all("#podium a")
    assert adam.look(f"members/{adam.tag}/").status == 403


def test_a_word_that_is_blocked_later_queues_a_name_in_a_class_and_a_mask_reaches_it(school, moderator):
    teacher, adam, *_others = school
    teacher.act("rename", player=adam.tag, name="Trouba")
    twin = Guest("Trouba")
    twin.join(teacher.code, returning=0)
    twin.post("/me/name/", {"nickname": "Slušňák"})
    names_in_use.queue_after_blocking(word_lists.block(["trouba"], moderator))
    assert queues.waiting_names([adam.player, twin.player]) == {
        adam.player.pk: ["Trouba"],
        twin.player.pk: ["Trouba"],
    }
    page = twin.look()
    names = [moderation.Name(guest.player.pk, "trouba") for guest in (adam, twin)]
    moderation.decide(Action.MASK, names, moderator, "Rude.")
    assert standings(twin.poll(page), "nickname") == ["*** 2"]
    assert "Trouba" not in teacher.look("register/").source
    assert standings(teacher.act("rename", player=adam.tag, name="Adam"), "nickname")[0] == "Adam"


def test_a_name_in_a_class_is_in_the_download_and_goes_with_the_data(school):
    teacher, adam, bara, _cyril = school
    play_round(teacher, {adam: 200, bara: 100})
    teacher.act("rename", player=adam.tag, name="Adam Novák")
    assert json.loads(adam.get("/me/data.json").source)["player"]["rooms"][0]["my_name"] == "Adam Novák"
    adam.delete_data()
    assert not Member.objects.filter(folded_name__contains="adam").exists()
    assert not Member.objects.filter(name__contains="Adam").exists()


def test_the_register_counts_finished_results_that_are_not_struck(school):
    teacher, adam, bara, cyril = school
    for points in (100, 110, 120, 900, 130, 141):
        play_round(teacher, {adam: points, bara: 50})
    for lost, result in zip(
        [30, 20, 10, 99, 6, 2], Result.objects.filter(game__player=adam.player), strict=True
    ):
        Result.objects.filter(pk=result.pk).update(lost=lost, struck=result.points == 900)
    cyril.play()
    teacher.close()
    lines = register(teacher)
    assert (lines[adam.tag]["rounds"], float(lines[adam.tag]["average"])) == ("5", 120.2)
    assert lines[cyril.tag] == {"member": cyril.tag, "nickname": "Cyril", "here": "1", "rounds": "0"}
    assert teacher.look("register/").all(f"[data-member='{adam.tag}'] td") == ["5", "120", "20.0", "6.0"]


def test_the_register_is_the_owners_and_friends_have_none(school):
    teacher, adam, *_others = school
    assert adam.look("register/").status == Guest().get(f"/rooms/{teacher.code}/register/").status == 403
    assert gathered("Ota")[0].look("register/").status == 404


def test_the_lobby_lists_those_who_joined_began_or_said_so_within_two_hours(school):
    teacher, adam, bara, _cyril = school
    with later(minutes=119):
        assert teacher.look("screen/").one("#room", "data-here") == "3"
    with later(minutes=121):
        assert not standings(teacher.look("screen/"), "nickname")
        adam.submit(adam.look(), f"#here-{adam.tag}")
        assert standings(teacher.look("screen/"), "nickname") == ["Adam"]
        teacher.next_round()
        bara.play()
        assert [line["here"] for line in register(teacher).values()] == ["1", "1", "0"]


@pytest.mark.parametrize(
    ("minutes", "count", "decided"), [(10, "1 of 2 done", True), ("", "1 of 3 done", False)]
)
def test_a_round_with_a_limit_waits_for_those_here_and_homework_for_all(school, minutes, count, decided):
    teacher, adam, bara, _absent = school
    with later(days=7):
        bara.act("here")
        teacher.next_round(minutes=minutes)
        adam.score(200)
        assert teacher.look("screen/").one("#done-count") == count
        bara.score(100)
        assert is_decided(teacher) == decided


def test_a_round_waits_for_a_pupil_who_is_here_and_has_not_begun_until_they_stop_being_here(school):
    teacher, adam, bara, _cyril = school
    with later(minutes=110):
        teacher.next_round(minutes=30)
        adam.score(200)
        bara.score(100)
        assert teacher.look("screen/").one("#done-count") == "2 of 3 done"
        assert not is_decided(teacher)
    with later(minutes=121):
        assert adam.look().one("#room", "data-round-status") == "closed"


def test_the_first_pupil_to_finish_does_not_decide_a_round_alone(school):
    teacher, adam, *_absent = school
    with later(days=7):
        teacher.next_round(minutes=10)
        adam.score(200)
        assert not is_decided(teacher)


def test_the_form_remembers_the_last_time_limit(school):
    teacher = school[0]
    for minutes in ("7", ""):
        teacher.next_round(minutes=minutes, confirm=1)
        teacher.close()
        assert (teacher.look("screen/").one("#minutes", "value") or "") == minutes
