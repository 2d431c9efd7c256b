"""One person, twice: someone who comes back on another device."""

import pytest
from django.core.management import call_command

from games.models import Player
from scores.domain.audit_totals import faults_of_totals
from tests.support.rooms import Guest, gathered, later, places, play_round, register, standings, tally

pytestmark = pytest.mark.django_db


@pytest.fixture
def last_week():
    """Šárka beat Jan a week ago, so neither is here."""
    with later(days=-7):
        teacher, sarka, jan = guests = gathered("Učitelka", "Šárka", "Jan", kind="class")
        play_round(teacher, {sarka: 200, jan: 100})
    return guests


def back_as(name, room_of, returning=1, **fields):
    guest = Guest(name)
    guest.page = guest.join(room_of.code, returning=returning, **fields)
    return guest


@pytest.mark.parametrize("kind", ["friends", "class"])
def test_whoever_joins_under_a_members_name_is_asked_and_nothing_is_stored(kind):
    ota, _sarka = gathered("Ota", "Šárka", kind=kind)
    new = Guest("SARKA")
    question = new.join(ota.code)
    assert question.status == 409
    assert "another device" in question.alert
    assert Player.objects.count() == 2
    assert new.submit(question, "#another-name", nickname="Šárka N.").status == 200
    assert standings(ota.look(), "nickname")[-1] == "Šárka N."


def test_with_either_answer_a_pupil_gets_a_number_and_only_yes_is_a_claim(last_week):
    teacher, sarka, _jan = last_week
    teacher.next_round()
    returning, namesake = Guest("šárka"), Guest("Jan")
    for guest, answer in {returning: "#returning", namesake: "#not-returning"}.items():
        assert guest.submit(guest.join(teacher.code, play=1), answer).state == ("playing", 19, 0)
    lines = register(teacher)
    assert (lines[returning.tag]["nickname"], lines[returning.tag]["claims"]) == ("šárka 2", sarka.tag)
    assert lines[namesake.tag]["nickname"] == "Jan 2"
    assert "claims" not in lines[namesake.tag]


def test_a_second_namesake_can_say_which_of_the_two_he_is(last_week):
    teacher, _sarka, _jan = last_week
    second = back_as("Jan", teacher, returning=0)
    by_button = Guest("Jan")
    question = by_button.join(teacher.code)
    by_name = back_as("jan 2", teacher)
    assert question.all("[name=was]") == ["Yes, I am Jan", "Yes, I am Jan 2"]
    by_button.submit(question, "#returning-2", was=second.tag)
    lines = register(teacher)
    assert [(lines[guest.tag]["nickname"], lines[guest.tag]["claims"]) for guest in (by_name, by_button)] == [
        ("Jan 3", second.tag),
        ("Jan 4", second.tag),
    ]


def test_one_press_lists_and_confirms_the_clear_claims_and_no_other(last_week):
    teacher, _sarka, jan = last_week
    adam, bara = (back_as(name, teacher) for name in ("Adam", "Bára"))
    new_sarka, *_unclear = (back_as(name, teacher) for name in ("sarka", "Jan", "Jan", "Učitelka", "Adam"))
    back_as("Bára", teacher, returning=0)
    adam.act("here")
    wall = teacher.look("screen/")
    assert wall.all("#all-claims bdi") == ["Šárka"]
    for _twice in range(2):
        assert teacher.submit(wall, "#all-claims").one("#room", "data-owner") == teacher.tag
    lines = register(teacher)
    assert sorted(line["nickname"] for line in lines.values()) == [
        *("Adam", "Adam 2", "Bára", "Bára 2", "Jan", "Jan 2", "Jan 3", "Učitelka 2", "Šárka")
    ]
    assert lines[new_sarka.tag]["nickname"] == "Šárka"
    assert {adam.tag, bara.tag, jan.tag} <= lines.keys()
    assert tally(teacher.look())[new_sarka.tag] == (1, 200)
    assert not new_sarka.player.games.exists()


def test_the_press_confirms_no_claim_that_its_page_did_not_list(last_week):
    teacher, sarka, jan = last_week
    back_as("Šárka", teacher)
    page = teacher.look("register/")
    back_as("Jan", teacher)
    teacher.submit(page, "#all-claims")
    assert (sarka.tag in register(teacher), jan.tag in register(teacher)) == (False, True)


def test_a_class_that_is_here_and_rejoins_at_a_new_address_is_confirmed_in_one_press():
    teacher, *old = gathered("Učitelka", "Adam", "Bára", "Cyril", kind="class")
    new = [back_as(guest.nickname, teacher) for guest in old]
    assert teacher.look("screen/").one("#room", "data-here") == "3"
    teacher.act("same", all=1)
    assert {tag: line["nickname"] for tag, line in register(teacher).items()} == {
        guest.tag: guest.nickname for guest in new
    }


def test_a_pupil_who_changed_phones_twice_gets_the_first_name_and_results(last_week):
    teacher, _sarka, _jan = last_week
    back_as("Šárka", teacher)
    third = back_as("Šárka 2", teacher)
    teacher.act("same", all=1)
    assert places(teacher.look("rounds/1/"))[0] == (1, "Šárka", 200)
    assert tally(teacher.look())[third.tag] == (1, 200)


def test_a_claimed_members_open_page_is_asked_to_say_that_they_are_here():
    teacher, adam = gathered("Učitelka", "Adam", kind="class")
    page = adam.look()
    assert page.one("[data-says-here]", "data-says-here") == "later"
    back_as("Adam", teacher)
    assert adam.poll(page).one("[data-says-here]", "data-says-here") == "now"
    teacher.next_round()
    adam.play()
    back_as("Adam", teacher)
    adam.submit(adam.poll(adam.page), "[data-says-here=now]")
    assert register(teacher)[adam.tag]["here"] == "1"


@pytest.mark.parametrize("act", [Guest.roll, Guest.play])
def test_a_pupil_who_plays_on_without_javascript_is_here_and_cannot_be_claimed_away(act):
    teacher, adam = gathered("Učitelka", "Adam", kind="class")
    teacher.next_round()
    adam.play()
    back_as("Adam", teacher)
    act(adam)
    teacher.act("same", all=1)
    assert register(teacher)[adam.tag]["here"] == "1"
    assert adam.game.is_open


def test_a_pupil_who_left_on_the_old_phone_gets_their_results_back_by_hand(last_week):
    teacher, sarka, _jan = last_week
    sarka.leave()
    new = back_as("Šárka", teacher)
    page = teacher.look("register/")
    assert sarka.tag in page.all("#goes option", "value")
    for _twice in range(2):
        teacher.submit(page, "#same-form", was=sarka.tag, player=new.tag)
    assert places(teacher.look())[0] == (1, "Šárka", 200)
    assert teacher.act("same", player=new.tag, was="bbbbbb").status == 404


def test_a_pupil_gets_no_new_name_by_joining_as_a_second_player_and_merging(last_week):
    teacher, sarka, _jan = last_week
    sarka.leave()
    sarka.merge_into(back_as("Královna", teacher))
    assert places(teacher.look())[0] == (1, "Šárka", 200)


def test_a_refused_claim_leaves_two_members(last_week):
    teacher, sarka, _jan = last_week
    new = back_as("Šárka", teacher)
    teacher.submit(teacher.look("register/"), f"#claim-{new.tag}", refuse=1)
    teacher.act("same", all=1)
    assert {sarka.tag, new.tag} <= register(teacher).keys()


@pytest.mark.parametrize(("kind", "name"), [("class", "Terka"), ("friends", "Tereza")])
def test_any_two_are_made_one_by_hand_and_a_class_keeps_the_old_name(kind, name):
    ota, terka, jan = gathered("Ota", "Terka", "Jan", kind=kind)
    play_round(ota, {terka: 200, jan: 100})
    ota.close()
    tereza = back_as("Tereza", ota)
    for _twice in range(2):
        page = ota.act("same", player=tereza.tag, was=terka.tag)
    assert places(page)[0] == (1, name, 200)
    assert tally(page)[tereza.tag] == (1, 200)
    assert terka.look().one("#join")


@pytest.mark.parametrize("old_got_further", [True, False])
def test_of_two_games_in_one_round_the_one_that_got_further_counts(last_week, old_got_further):
    teacher, old, _jan = last_week
    teacher.next_round()
    new = back_as("Šárka", teacher)
    further, behind = (old, new) if old_got_further else (new, old)
    for guest in (behind, further):
        guest.play()
    further.roll()
    question = teacher.act("same", player=new.tag, was=old.tag)
    assert question.status == 409
    assert "may be two people" in question.alert
    assert old.game.is_open
    page = teacher.submit(question, "main form")
    assert dict(standings(page, "member", "rolls-left"))[new.tag] == "18"
    assert len(page.all("#standings [data-gone][data-struck]")) == 1
    assert (old.game.is_open, new.game.is_open) == (False, not old_got_further)


@pytest.mark.slow
def test_a_change_of_phone_in_mid_round_puts_nobody_on_the_podium_twice():
    teacher, old, jan, eva = gathered("Učitelka", "Šárka", "Jan", "Eva", kind="class", dice="own")
    teacher.next_round()
    first = old.finish_quickly()
    new = back_as("Šárka", teacher)
    for guest in (new, jan, eva):
        guest.finish_quickly()
    teacher.act("same", all=1)
    rows = places(teacher.look())
    assert [points for _rank, name, points in rows if name == "Šárka"] == [first.score]
    assert rows[-1] == (None, None, new.game.score)
    call_command("audit", verbosity=0)


def test_whoever_has_been_given_a_result_gets_no_second_game_and_the_old_phone_holds_nobody_up():
    ota, old, jan = gathered("Ota", "Eva", "Jan")
    play_round(ota, {old: 200, ota: 100})
    new = back_as("Eva", ota)
    ota.act("same", all=1)
    assert "already have a result" in new.play().alert
    old.join(ota.code, returning=0)
    jan.score(50)
    assert ota.look().one("#room", "data-decided") == "1"


def test_it_needs_the_owner_who_is_never_the_one_who_goes(last_week):
    teacher, sarka, _jan = last_week
    new = back_as("Šárka", teacher)
    for fields in ({"all": 1}, {"player": new.tag, "was": sarka.tag}, {"player": new.tag, "refuse": 1}):
        assert new.act("same", **fields).status == 403
    for fields in ({"was": teacher.tag}, {"was": new.tag}, {}):
        assert teacher.act("same", player=new.tag, **fields).status == 422
    assert tally(teacher.look())[sarka.tag] == (1, 200)


def test_a_claim_that_is_confirmed_after_a_seasons_end_puts_the_champion_right():
    teacher, old, bara = gathered("Učitelka", "Adam", "Bára", kind="class")
    teacher.act("season", rounds=2, after=0)
    old.score(100)
    bara.score(90)
    new = back_as("Adam", teacher)
    teacher.next_round(minutes=10)
    new.score(100)
    bara.score(90)
    assert teacher.look().one("#champion bdi") == "Bára"
    page = teacher.act("same", all=1)
    assert page.one("#champion bdi") == "Adam"
    assert places(page, "#season") == [(1, new.tag, 200), (2, bara.tag, 180)]
    assert list(faults_of_totals()) == []


def test_the_table_of_the_game_that_was_struck_says_so_and_claims_no_win():
    ota, old = gathered("Ota", "Eva")
    play_round(ota, {old: 100, ota: 50})
    new = back_as("Eva", ota)
    new.score(150)
    ota.act("same", all=1)
    table = new.get(new.url)
    assert table.one("#final-place") == "struck"
    assert not table.all(".won")
