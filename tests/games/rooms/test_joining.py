import pytest

from games.domain import throttle
from games.domain.players import naming
from games.domain.rooms import membership
from games.models import Member, Player, Room
from scores.domain import private_links
from tests.support.rooms import Guest, gathered, standings

pytestmark = pytest.mark.django_db


def test_a_nickname_makes_a_room_with_no_round():
    ota = Guest("Ota")
    page = ota.make(name="  U  Kalicha ")
    assert page.one("#room", "data-round") == "0"
    assert page.one("#room", "data-round-status") == "none"
    assert page.one("#room", "data-owner") == ota.tag
    assert page.one("h1") == "U Kalicha"
    assert "noindex" in page.response["X-Robots-Tag"]


@pytest.mark.parametrize(
    "fields",
    [{"name": "x" * 41}, {"dice": "loaded"}, {"kind": "club"}, {"nickname": " "}, {"name": ["a", "b"]}],
)
def test_a_refused_room_makes_nothing(fields):
    page = Guest().make(**fields)
    assert page.status == 422
    assert page.alert
    assert not Room.objects.exists()
    assert not Player.objects.exists()


def test_a_rooms_name_stays_text():
    page = Guest().make(name='<b id="x">"{{ 7 }}')
    assert page.one("h1") == '<b id="x">"{{ 7 }}'
    assert page.one("#x") is None


def test_one_form_sent_twice_makes_one_room():
    ota = Guest()
    form_id = ota.get("/rooms/").one("[name=form_id]", "value")
    ota.make(form_id=form_id)
    ota.make(form_id=form_id)
    assert Room.objects.count() == 1
    ota.make(form_id=ota.get("/rooms/").one("[name=form_id]", "value"))
    assert Room.objects.count() == 2


@pytest.mark.parametrize(
    "typed", ["{A}{B}", " {a} {b} ", "{a}-{B}", "{a}–{b}\u200b", "https://example.org/rooms/{a}{b}/?lang=cs"]
)
def test_a_code_is_found_however_it_is_typed(typed):
    (ota,) = gathered("Ota")
    a, b = ota.code[:4], ota.code[4:]
    page = Guest().get("/join/", {"code": typed.format(a=a, b=b, A=a.upper(), B=b.upper())})
    assert page.one("#room", "data-code") == ota.code


@pytest.mark.parametrize("code", ["bbbb cccc", "short", "\0"])
def test_an_unknown_code_gets_the_form_and_the_cause(code):
    page = Guest().get("/join/", {"code": code})
    assert page.status == 404
    assert page.alert
    assert page.all("[name=code]")


def test_wrong_guesses_are_limited_but_never_for_members_or_other_addresses(monkeypatch):
    monkeypatch.setattr(throttle, "WRONG_CODES_PER_ADDRESS", 2)
    (ota,) = gathered("Ota")
    guesser = Guest()
    assert guesser.get("/join/", {"code": "bbbbcccc"}).status == 404
    assert guesser.get("/rooms/bbbbcccd/screen/").status == 404
    assert guesser.get("/join/", {"code": "bbbbcccf"}).status == 429
    assert guesser.get(f"/rooms/{ota.code}/").status == 429
    assert ota.look().status == 200
    assert Guest(REMOTE_ADDR="192.0.2.9").get(f"/rooms/{ota.code}/").status == 200


def test_a_class_of_thirty_can_all_mistype_three_times():
    for _guess in range(90):
        throttle.count_wrong_code("127.0.0.1")
    (ota,) = gathered("Ota")
    assert Guest().join(ota.code).status == 200


@pytest.mark.slow
def test_joining_twice_or_from_another_device_is_one_member_and_one_game(trio):
    _ota, eva, _jan = trio
    eva.join(eva.code)
    eva.play()
    laptop = Guest("Eva")
    laptop.post(f"/link/{private_links.make(eva.player)}/")
    laptop.join(eva.code)
    laptop.play()
    assert laptop.url == eva.url
    assert Member.objects.count() == 3


def test_another_name_is_asked_about_and_renames_nobody():
    ota, eva = gathered("Ota", "Eva")
    assert eva.act("join", nickname="Jan").status == 409
    assert eva.make(nickname="Jan").status == 409
    assert eva.player.nickname == "Eva"
    assert standings(ota.look(), "nickname") == ["Ota", "Eva"]


def test_members_go_by_their_current_names_and_namesakes_are_told_apart():
    ota, eva, jan = gathered("Ota", "Eva", "Jan")
    assert f"#{eva.tag}" not in ota.look().one("#standings")
    jan.post("/me/name/", {"nickname": "eva"})
    page = ota.look()
    assert standings(page, "nickname") == ["Ota", "Eva", "eva"]
    assert f"#{eva.tag}" in page.one("#standings")


@pytest.mark.slow
def test_a_locked_room_shows_a_stranger_nothing_and_lets_members_back(trio):
    ota, eva, _jan = trio
    ota.act("settings", name="Tajná")
    ota.act("lock", locked=1)
    stranger = Guest("Cizí")
    for page in [stranger.join(ota.code), *map(stranger.look, ["", "screen/", "rounds/1/", "rounds/9/"])]:
        assert page.status == 403
        assert "locked" in page.alert
        assert "Jan" not in page.source
        assert eva.tag not in page.source
        assert "Tajná" not in page.source
    assert eva.join(ota.code).status == 200
    assert Player.objects.count() == 3


def test_unlocking_leaves_rounds_to_the_owner_until_they_say_otherwise():
    ota, eva = gathered("Ota", "Eva")
    ota.act("lock", locked=1)
    ota.act("lock", locked=0)
    assert eva.next_round().status == 403
    ota.act("settings", owner_starts=0)
    assert eva.next_round().one("#room", "data-round") == "1"


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("lock", {"locked": 1}),
        ("close", {"round": 1}),
        ("settings", {"name": "Moje"}),
        ("remove", {"player": "bbbbbb"}),
    ],
)
def test_only_the_owner_runs_the_room(trio, route, fields):
    stranger = Guest()
    stranger.code = trio[0].code
    assert trio[1].act(route, **fields).status == 403
    assert stranger.act(route, **fields).status == 403
    assert trio[1].act(route, seat=trio[0].tag, **fields).status == 404


def test_the_member_of_longest_standing_takes_over_and_the_last_takes_the_room(trio):
    ota, eva, jan = trio
    eva.play()
    ota.leave()
    assert jan.look().one("#room", "data-owner") == eva.tag
    eva.leave()
    jan.leave()
    assert not Room.objects.exists()
    assert eva.get(eva.url).state[0] == "abandoned"


def test_a_full_room_takes_nobody_more():
    (ota,) = gathered("Ota")
    Member.objects.bulk_create(Member(room=ota.room, player=naming.new_player()) for _ in range(98))
    assert Guest("Stý").join(ota.code).status == 200
    assert "full" in Guest("Další").join(ota.code).alert
    assert ota.room.members.count() == membership.MOST_MEMBERS == 100


def test_a_banned_player_neither_makes_nor_joins_a_room(visitor):
    (ota,) = gathered("Ota")
    eva = Guest("Eva")
    eva.start("Eva")
    Player.objects.filter(pk=eva.player.pk).update(banned=True)
    assert eva.make().status == 403
    assert eva.join(ota.code).status == 403


def test_a_shut_room_shows_nothing_and_starts_nothing(trio):
    ota, eva, jan = trio
    eva.play()
    Room.objects.update(shut=True)
    for page in (
        ota.look(),
        ota.look("screen/"),
        jan.play(),
        ota.next_round(confirm=1),
        Guest().join(ota.code),
    ):
        assert page.status == 403
        assert "shut" in page.alert
    assert standings(eva.roll(), "member") == []


def test_rooms_rounds_and_games_are_limited_for_each_player(settings):
    settings.KOSTKY_STARTS_PER_HOUR = 1
    ota, eva = gathered("Ota", "Eva")
    assert ota.post("/rooms/", {"nickname": "Ota"}).status == 429
    ota.next_round()
    eva.play()
    assert ota.next_round(confirm=1).status == 429
    assert ota.look().one("#room", "data-round-status") == "open"
    assert eva.play_daily().status == 429


def test_refused_settings_change_nothing_and_keep_what_was_chosen():
    (ota,) = gathered("Ota")
    page = ota.act("settings", name="x" * 41, dice="own", owner_starts=1)
    assert page.status == 422
    assert page.one("#room-name", "value") == "x" * 41
    assert page.one("#settings [checked]", "value") == "own"
    assert page.one("#owner-starts [selected]", "value") == "1"
    assert ota.room.dice == "same"
