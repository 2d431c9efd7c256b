import pytest

from games.models import Player, Room
from tests.support.queries import count_queries
from tests.support.rooms import (
    Guest,
    gathered,
    later,
    play_round,
    tally,
)

pytestmark = pytest.mark.django_db


def preview(url, language="cs"):
    return Guest(language=language).get(url).one("[property='og:title']", "content")


def gold(page):
    return page.all("main .primary")


def turns(guest):
    home = guest.get("/")
    return dict(zip(home.all("[data-room]", "data-room"), home.all("[data-room]", "data-turn"), strict=True))


@pytest.fixture
def challenger():
    """Ota has challenged a friend and made 209."""
    ota = Guest("Ota")
    fields = {"nickname": "Ota", "play": 1, "form_id": ota.get("/rooms/").one("[name=form_id]", "value")}
    for _twice in range(2):
        assert ota.post("/rooms/", fields).state == ("playing", 19, 0)
    ota.code = Room.objects.get().code
    ota.score(209)
    return ota


def test_a_challenge_and_its_preview_say_who_and_with_what_score(challenger):
    table = challenger.get(challenger.url)
    assert gold(table) == ["Send the challenge"]
    words = "Ota challenges you to dice: can you beat 209 points?"
    assert table.one("#invite-friend", "data-text") == words
    assert preview(table.one("#invite-friend", "data-url")) == words
    assert Player.objects.count() == 1


def test_the_friend_gives_a_name_and_is_rolling_and_the_preview_names_whoever_sends_it(challenger):
    eva = Guest("Eva")
    eva.code = challenger.code
    assert eva.submit(eva.look(), "#join-form", nickname="Eva").state == ("playing", 19, 0)
    assert preview(eva.look().one("#share", "data-url")) == "Eva challenges you to dice"


def test_a_locked_rooms_preview_says_nothing_and_a_classs_names_nobody(challenger):
    link = challenger.look().one("#share", "data-url")
    challenger.act("settings", kind="class")
    assert preview(link) == "An invitation to dice"
    challenger.act("lock", locked=1)
    assert preview(link) is None
    assert "Ota" not in Guest().get(link).source


def test_the_home_page_says_who_the_score_and_whose_turn_it_is(challenger):
    ota, eva = challenger, Guest("Eva")
    eva.join(ota.code)
    assert (turns(ota), turns(eva)) == ({ota.code: "theirs"}, {ota.code: "yours"})
    eva.score(180)
    assert turns(ota) == turns(eva) == {ota.code: "nobody"}
    assert ota.get("/").one("[data-room]") == "Eva 1 : 0 Round 1: you 209 Eva 180"
    assert eva.get("/").one("[data-room] .score") == "0 : 1"


def test_the_room_has_one_gold_button_and_a_rematch_is_one_press_for_either(challenger):
    ota, eva = challenger, Guest("Eva")
    assert gold(eva.join(ota.code)) == ["Play round 1"]
    assert gold(ota.look()) == ["Send a reminder"]
    eva.score(180)
    pages = {guest: guest.look() for guest in (eva, ota)}
    assert pages[eva].one("#running-score") == "Eva 0 : 1 Ota"
    for guest, page in pages.items():
        assert gold(page) == ["Rematch"]
        assert guest.submit(page, ".next-round-form").state == ("playing", 19, 0)
    assert ota.room.rounds.count() == 2


@pytest.mark.parametrize(
    ("names", "title"),
    [("A", "A"), ("AB", "A and B"), ("ABC", "A, B and C"), ("ABCDE", "A, B and 3 others")],
)
def test_a_room_with_no_name_is_called_after_its_people(names, title):
    assert gathered(*names)[0].look().one("h1") == title


@pytest.mark.slow
def test_the_home_page_takes_the_same_queries_for_thirty_rooms_and_leads_with_those_that_wait():
    ota, eva = gathered("Ota", "Eva")
    play_round(ota, {eva: 100})
    waiting = ota.code
    one_room = count_queries(ota.get, "/")
    for _room in range(29):
        ota.make()
        eva.join(ota.code)
        play_round(ota, {ota: 120})
    assert count_queries(ota.get, "/") == one_room
    assert next(iter(turns(ota).items())) == (waiting, "yours")
    assert len(turns(ota)) == 30
    assert len(ota.get("/").all("#own-rooms > ul > li")) == 3


def test_the_answer_stays_on_the_home_page_when_the_friend_plays_on_at_once(challenger):
    eva = Guest("Eva")
    eva.join(challenger.code)
    eva.score(250)
    play_round(eva, {eva: 120})
    assert challenger.get("/").all("[data-room] .result") == ["Round 1: you 209 Eva 250", "Round 2: Eva 120"]


def test_all_who_share_the_lead_are_named():
    ota, eva, jan = gathered("Ota", "Eva", "Jan")
    play_round(ota, {ota: 100, eva: 100, jan: 3})
    assert jan.look().all("#running-score bdi") == ["Ota", "Eva"]


def test_a_member_is_offered_to_go_on_only_once_the_others_game_rests():
    ota, eva = gathered("Ota", "Eva")
    play_round(ota, {eva: 100})
    ota.play()
    assert not eva.look().all("#go-on")
    with later(minutes=11):
        assert eva.look().all("#go-on")


def test_a_drawn_round_reads_as_a_draw_and_still_is_a_win_for_each_in_the_tally():
    ota, eva = gathered("Ota", "Eva")
    play_round(ota, {ota: 100, eva: 100})
    assert ota.look().one("#headline").startswith("Round 1 is a draw:")
    assert ota.get("/").one("[data-room]") == "Eva 0 : 0 1 draw Round 1 is a draw: you 100 Eva 100"
    play_round(ota, {ota: 100, eva: 120})
    assert eva.look().one("#running-score") == "Eva 1 : 0 Ota 1 draw"
    assert tally(eva.look()) == {eva.tag: (2, 220), ota.tag: (1, 200)}


def test_a_challenge_that_ran_out_says_so_and_offers_a_new_one(challenger):
    with later(days=8):
        assert "ran out" in challenger.get("/").one("[data-room]")
        assert "ran out" in Guest().get(f"/rooms/{challenger.code}/").one("#headline")
        page = challenger.look()
        assert gold(page) == ["Play a new challenge"]
        assert challenger.submit(page, ".next-round-form").state == ("playing", 19, 0)


def test_unanswered_challenges_can_be_told_apart(challenger):
    with later(minutes=5):
        challenger.post("/rooms/", {"nickname": "Ota", "play": 1})
    assert len(set(challenger.get("/").all("[data-room] > a > .name"))) == 2


def test_a_room_of_two_keeps_seasons_and_settings_behind_one_link():
    for names, folds in {"AB": ["seasons-and-settings"], "ABC": ["running", "members", "settings"]}.items():
        page = gathered(*names)[0].look()
        assert page.all("#folds > details", "id") == ["invite", "same-device", *folds, "membership"]
        assert page.all("#season-form, #settings-form")
