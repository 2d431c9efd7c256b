import csv

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.rules import review
from tests.support.rooms import (
    Guest,
    gathered,
    in_prague,
    later,
    places,
    play_round,
    standings,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def school():
    return gathered("Učitelka", "Adam", "Bára", "Cyril", "Dana", kind="class")


def test_making_a_class_leads_to_its_screen_which_has_no_navigation():
    teacher = Guest("Učitelka")
    page = teacher.submit(teacher.get("/class/"), "main form", nickname="Učitelka")
    assert page.one("#room", "data-kind") == "class"
    assert page.one("#minutes", "value") == "10"
    assert page.one("#save-key a", "href") == "/me/link/"
    assert not page.all("header, nav, footer")


@pytest.mark.parametrize(
    ("address", "is_told"),
    [("http://127.0.0.1:8000", True), ("http://localhost", True), ("http://10.0.0.7:8000", False)],
)
def test_a_screen_on_loopback_says_what_to_run(settings, address, is_told):
    settings.KOSTKY_SITE_URL = address
    assert ("make class" in Guest().make(kind="class").text) == is_told


def test_a_pupil_waits_with_the_rules_and_nothing_to_press(school):
    _teacher, adam, *_others = school
    page = adam.look()
    assert len(page.all("#in-brief li")) == 3
    assert not page.all("#play, #next-round, #invite, #settings, nav, footer")
    assert standings(page, "nickname") == ["Adam"]
    assert adam.next_round().status == 403


def test_a_waiting_phone_hears_at_once_of_the_round_and_not_of_each_arrival(school):
    teacher, adam, *_others = school
    lobby = adam.look()
    Guest("Emil").join(teacher.code)
    assert adam.poll(lobby).status == 204
    teacher.next_round()
    assert adam.poll(lobby).one("[data-by-itself] button") == "Play round 1"


def test_a_round_closes_when_all_have_finished_and_a_finished_phone_hears_at_once(school):
    teacher, adam, bara, cyril, dana = school
    play_round(teacher, {adam: 200, bara: 150, cyril: 100})
    table = adam.get(adam.url)
    assert teacher.look().one("#room", "data-round-status") == "open"
    dana.score(50)
    assert teacher.look().one("#room", "data-round-status") == "closed"
    assert places(adam.poll(table)) == [(1, "Adam", 200)]


def test_removing_the_last_absentee_closes_the_round(school):
    teacher, adam, bara, cyril, dana = school
    play_round(teacher, {adam: 200, bara: 150, cyril: 100})
    assert teacher.act("remove", player=dana.tag).one("#room", "data-round-status") == "closed"


def test_the_screen_counts_those_it_waits_for_and_then_its_gold_button_closes_the_round(school):
    teacher, adam, bara, *_absent = school
    play_round(teacher, {adam: 200})
    bara.play()
    screen = teacher.look("screen/")
    assert screen.one("#done-count") == "1 of 4 done"
    assert not screen.all(".primary")
    bara.score(100)
    screen = teacher.look("screen/")
    assert screen.all(".primary") == ["Close the round"]
    assert teacher.submit(screen, "#close-form-1").all("#podium [data-member]", "data-member") == [adam.tag]


@pytest.mark.parametrize("pupils", [2, 3, 4])
def test_the_wall_never_names_who_came_last(school, pupils):
    teacher, *everyone = school
    play_round(teacher, {pupil: 200 - 10 * place for place, pupil in enumerate(everyone[:pupils])})
    last = everyone[pupils - 1]
    assert last.nickname not in teacher.look("screen/").source
    teacher.close()
    assert last.nickname not in teacher.look("screen/").one("#honours")
    assert last.tag not in teacher.look("screen/").source


@pytest.mark.slow
def test_the_podium_has_every_winner_of_a_tie_or_how_many_more():
    teacher, *pupils = gathered("Učitelka", *"ABCDEF", kind="class")
    play_round(teacher, dict.fromkeys(pupils, 200))
    screen = teacher.look("screen/")
    assert screen.all("#podium [data-member]", "data-rank") == ["1"] * 4
    assert "and 2 more" in screen.one("#podium")


def test_next_week_the_screen_is_a_lobby_again(school):
    teacher, adam, bara, *_absent = school
    play_round(teacher, {adam: 200, bara: 100})
    teacher.close()
    with later(days=7):
        assert teacher.look("screen/").all(".primary") == ["Start round 2"]


def test_pupils_who_come_and_play_are_news_for_the_wall_and_for_no_other_pupil(school):
    teacher, adam, bara, *_others = school
    teacher.next_round()
    adam.play()
    table, wall, version = adam.roll(), teacher.look("screen/"), teacher.room.version
    Guest("Emil").join(teacher.code, play=1)
    bara.act("here")
    bara.score(100)
    bara.post("/me/name/", {"nickname": "Barča"})
    assert teacher.room.version == version
    assert adam.poll(table).status == 204
    assert standings(teacher.poll(wall), "nickname") == ["Bára"]


def test_a_pupils_move_reads_no_standings_and_writes_nothing_to_the_room(school):
    teacher, adam, *_others = school
    teacher.next_round()
    adam.play()
    with CaptureQueriesContext(connection) as queries:
        adam.roll()
    sql = " ".join(query["sql"] for query in queries)
    assert "games_result" not in sql
    assert 'UPDATE "games_room"' not in sql


def test_the_owner_changes_the_kind_and_gets_its_defaults():
    ota, eva = gathered("Ota", "Eva")
    assert ota.act("settings", kind="class").one("#room", "data-kind") == "class"
    assert standings(ota.look(), "nickname") == ["Eva"]
    assert eva.next_round().status == 403
    ota.act("settings", kind="friends")
    assert standings(eva.next_round(), "nickname") == ["Ota", "Eva"]


def test_the_spreadsheet_has_each_result_of_a_present_member_in_a_closed_round(secret):
    teacher, bond, bara, cyril = gathered("Učitelka", "007", "Bára", "Cyril", kind="class")
    with in_prague("2027-03-01 00:30"):
        play_round(teacher, {bond: 700, cyril: 710})
        game = bara.finish_quickly()
        play_round(teacher, {bond: 5})
        cyril.leave()
        source = teacher.look("results.csv").source
    _heading, *rows = csv.reader(source.removeprefix("\ufeff").splitlines(), delimiter=";")
    lost = str(round(review.lost(game.turns()), 2)).replace(".", ",")
    assert rows == [
        ["1", "01.03.2027", "", "'007", f"#{bond.tag}", "700", "2", "0,0", "1"],
        ["1", "01.03.2027", "", "Bára", f"#{bara.tag}", str(game.score), "3", lost, "1"],
    ]
    assert cyril.look("results.csv").status == 403


@pytest.mark.slow
def test_the_results_page_has_the_members_by_the_rounds_a_page_at_a_time():
    ota, eva = gathered("Ota", "Eva")
    for number in range(1, 15):
        play_round(ota, {ota: 100 + number, eva: 100})
    page = ota.look("results/")
    assert page.all("#by-round tbody tr:first-child td") == [f"★ {points}" for points in range(113, 101, -1)]
    assert ota.look("results/" + page.one("[rel=next]", "href")).all("#by-round td") == ["★ 101", "100"]


@pytest.mark.slow
def test_a_pupil_who_reads_their_review_or_the_lesson_is_called_to_the_next_round(school):
    teacher, adam, *_others = school
    teacher.next_round()
    adam.finish_quickly()
    teacher.close()
    pages = [adam.get(f"{adam.url}review/"), adam.look("rounds/1/lesson/")]
    assert not pages[0].one("#again")
    pages = [adam.poll(page) for page in pages]
    assert [adam.poll(page).status for page in pages] == [204, 204]
    teacher.next_round()
    for page in pages:
        assert adam.poll(page).one("#call [data-by-itself] button") == "Play round 2"
    assert not teacher.look("rounds/1/lesson/").all("#call")


def test_a_classs_season_waits_for_its_teacher_and_begins_with_a_limit(school):
    teacher = school[0]
    page = teacher.submit(teacher.look(), "#season-form")
    assert teacher.room.seasons.get().days is None
    assert 590 < int(page.one(".countdown", "data-seconds")) <= 600
