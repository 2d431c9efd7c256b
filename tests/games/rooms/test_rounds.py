import pytest

from games.domain.rooms import rounds
from games.models import Deal, FaceTotal, Game
from games.rules.dice import throw
from games.rules.verification import verify
from scores.domain.audit import faults_of
from tests.support.rigging import turns_played
from tests.support.rooms import Guest, gathered, in_prague, later, standings, tally

pytestmark = pytest.mark.django_db


@pytest.mark.slow
def test_everyone_throws_the_same_dice(trio, secret):
    _ota, eva, jan = trio
    assert eva.play().dice == jan.play().dice == throw(secret, 1)
    assert eva.roll(0, 1).dice[2:] == jan.roll().dice[2:]


def test_on_own_dice_each_game_has_its_own_secret():
    ota, eva = gathered("Ota", "Eva", dice="own")
    ota.next_round()
    assert ota.play().one("#game", "data-commitment") != eva.play().one("#game", "data-commitment")


def test_a_change_of_dice_begins_with_the_next_round(trio):
    ota = trio[0]
    ota.act("settings", dice="own")
    ota.next_round(confirm=1)
    assert [deal.has_same_dice for deal in Deal.objects.order_by("number")] == [True, False]


def test_one_press_starts_a_round_and_makes_the_first_roll():
    (ota,) = gathered("Ota")
    assert ota.next_round(play=1).state == ("playing", 19, 0)


def test_there_is_nothing_to_play_between_rounds():
    (ota,) = gathered("Ota")
    assert ota.play().status == 409


@pytest.mark.slow
def test_an_owner_who_does_not_play_is_neither_listed_nor_waited_for(trio):
    ota, eva, jan = trio
    assert standings(ota.look(), "nickname") == ["Eva", "Jan"]
    eva.finish_quickly()
    jan.finish_quickly()
    assert eva.next_round().one("#room", "data-round") == "2"


def test_next_round_pressed_twice_or_by_two_is_one_round(trio):
    ota, eva, _jan = trio
    ota.act("rounds", after=1, confirm=1)
    assert ota.act("rounds", after=1, confirm=1).status == 200
    assert eva.act("rounds", after=1).status == 200
    assert ota.act("rounds", after=7).status == 409
    assert Deal.objects.count() == 2


@pytest.mark.slow
def test_a_member_waits_ten_minutes_for_a_running_game_and_then_confirms(trio):
    _ota, eva, jan = trio
    eva.finish_quickly()
    jan.play()
    with later(minutes=9):
        assert "still playing" in eva.next_round(confirm=1).alert
    with later(minutes=11):
        assert "would end where it stands" in eva.next_round().alert
        assert eva.next_round(confirm=1).one("#room", "data-round") == "2"


@pytest.mark.parametrize("route", ["rounds", "close"])
def test_ending_a_round_early_says_what_it_costs_and_asks(trio, route):
    ota, eva, _jan = trio
    eva.play()
    page = ota.act(route, after=1, round=1)
    assert page.status == 409
    assert "1 game is still under way" in page.alert
    assert "1 member has not begun" in page.alert
    assert "Only one person has played" in page.alert
    assert eva.game.is_open
    fields = zip(page.all("main form input", "name"), page.all("main form input", "value"), strict=True)
    assert ota.act(route, **dict(fields)).status == 200
    assert not eva.game.is_open


def test_whoever_has_played_alone_is_asked_to_invite():
    (ota,) = gathered("Ota")
    ota.next_round()
    ota.finish_quickly()
    page = ota.get(ota.url)
    assert page.one("#invite-friend")
    assert not page.one(".next-round-form")


@pytest.mark.slow
def test_closing_ends_games_where_they_stand_and_counts_nothing_against_anyone(trio):
    ota, eva, jan = trio
    eva.play()
    while not eva.page.offers:
        eva.roll()
    points = eva.accept(next(iter(eva.page.offers))).state[2]
    jan.finish_quickly()
    ota.close()
    page = eva.roll()
    assert page.status == 409
    assert "The round closed before" in page.one("#result")
    assert page.state[::2] == ("abandoned", points)
    assert verify(eva.record()).score == points
    assert tally(ota.look())[eva.tag] == (0, points)
    assert eva.player.games_abandoned == eva.player.games_started == 0
    assert not list(faults_of(eva.game))


def test_after_seven_days_a_round_is_closed_as_of_its_deadline(trio):
    _ota, eva, _jan = trio
    eva.play()
    with later(days=6, hours=23):
        assert eva.roll().status == 200
    with later(days=9):
        assert eva.roll().status == 409
        assert eva.look().one("#room", "data-round-status") == "closed"
    assert eva.game.ended_at == Deal.objects.get().closes_at
    assert eva.game.rolls_left == 18


def test_a_room_game_leaves_its_player_free_and_stays_off_all_that_is_public(trio):
    _ota, eva, _jan = trio
    eva.play()
    in_room = eva.game
    eva.start("Eva", restart=1)
    assert Game.objects.get(pk=in_room.pk).is_open
    assert eva.start("Eva", mode="room").status == 422
    eva.finish_quickly()
    assert eva.enter().status == 422
    assert eva.record()["mode"] == "room"
    assert not FaceTotal.objects.exists()


def test_equal_points_share_a_rank_and_those_who_wait_stand_last(trio):
    ota, eva, jan = trio
    petr = Guest("Petr")
    petr.join(ota.code)
    ota.play()
    eva.finish_quickly()
    jan.finish_quickly()
    assert standings(eva.look(), "nickname", "state", "rank", "rolls-left") == [
        ("Eva", "done", "1", "0"),
        ("Jan", "done", "1", "0"),
        ("Ota", "playing", "3", "19"),
        ("Petr", "waiting", None, None),
    ]


def test_a_friend_who_played_last_night_is_raced_roll_by_roll(trio, secret):
    _ota, eva, jan = trio
    eva.finish_quickly()
    points = [turn.points for turn in turns_played(secret)]
    page = jan.play()
    for number in range(1, 9):
        assert dict(standings(page, "nickname", "score"))["Eva"] == str(sum(points[: number - 1]))
        if page.offers:
            page = jan.accept(next(iter(page.offers)))
            assert dict(standings(page, "nickname", "score"))["Eva"] == str(sum(points[:number]))
        page = jan.roll()
    assert f"{sum(points)} in all" in page.one("#standings")
    assert "level with Eva" in page.one("#place")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("members", "shown", "marked"),
    [(6, "ABCDEF", ""), (7, "ABCG", "G")],
)
def test_a_large_rooms_table_marks_where_members_are_left_out(members, shown, marked):
    guests = gathered(*"ABCDEFG"[:members])
    guests[0].next_round()
    for guest in guests[:-1]:
        rounds.play(guest.room, guest.player)
    page = guests[-1].play()
    assert standings(page, "nickname") == list(shown)
    assert [row.attributes["data-nickname"] for row in page.html.css("[data-after-gap]")] == list(marked)


@pytest.mark.slow
def test_a_tie_is_a_win_for_each_and_playing_alone_is_none(trio):
    ota, eva, jan = trio
    score = eva.finish_quickly().score
    jan.finish_quickly()
    assert tally(ota.look()) == {eva.tag: (1, score), jan.tag: (1, score)}
    ota.next_round()
    eva.finish_quickly()
    assert tally(ota.close()) == {eva.tag: (1, 2 * score), jan.tag: (1, score)}


@pytest.mark.slow
def test_one_who_was_removed_by_mistake_and_let_back_has_their_points_again(trio):
    ota, eva, jan = trio
    eva.finish_quickly()
    jan.finish_quickly()
    before = tally(ota.next_round())
    assert eva.tag not in tally(ota.act("remove", player=eva.tag))
    ota.submit(ota.look(), f"#readmit-{eva.tag}")
    assert tally(eva.join(ota.code)) == before
    assert eva.play().state == ("playing", 19, 0)


def test_a_closed_rounds_game_is_public_but_does_not_give_away_the_code(trio):
    ota, eva, _jan = trio
    eva.finish_quickly()
    ota.close()
    page = Guest().get(eva.url)
    assert page.one("#check-dice")
    assert ota.code not in page.source


def test_the_last_members_leave_is_safe_to_send_twice():
    (ota,) = gathered("Ota")
    assert ota.leave().status == 200
    assert ota.leave().status == 200


def test_only_the_owner_or_one_who_has_finished_can_end_a_resting_game(trio):
    ota, eva, jan = trio
    eva.play()
    jan.play()
    with later(minutes=11):
        newcomer = Guest("Nový")
        newcomer.join(ota.code)
        assert newcomer.next_round(confirm=1).status == 403
        assert jan.next_round(confirm=1).status == 403
        assert eva.game.is_open
        newcomer.score(50)
        assert newcomer.next_round(confirm=1).one("#room", "data-round") == "2"


@pytest.mark.parametrize(
    ("kind", "days", "status"), [("friends", 6, 403), ("friends", 7, 200), ("class", 30, 403)]
)
def test_friends_go_on_without_an_owner_who_stays_away_for_a_week(kind, days, status):
    ota, eva = gathered("Ota", "Eva", kind=kind)
    ota.act("settings", owner_starts=1)
    ota.next_round()
    ota.close()
    with later(days=days, minutes=1):
        assert bool(eva.look().one("#next-round")) == (status == 200)
        assert eva.next_round().status == status


def test_a_round_with_a_time_limit_counts_down_by_the_server_and_closes():
    ota, eva = gathered("Ota", "Eva")
    with in_prague("2027-03-01 10:00"):
        assert ota.next_round(minutes=5).one("#room", "data-closes") == "2027-03-01T09:05:00+00:00"
    with in_prague("2027-03-01 10:03"):
        for page in (eva.play(), ota.look(), ota.look("screen/"), ota.look("rounds/1/")):
            assert page.one(".countdown", "data-seconds") == "120"
    with in_prague("2027-03-01 10:05"):
        assert eva.roll().status == 409
        assert ota.look().one("#room", "data-closes") is None


@pytest.mark.parametrize("minutes", ["0", "61", "-1", "2.5", "ten"])
def test_a_limit_out_of_range_starts_nothing(minutes):
    (ota,) = gathered("Ota")
    page = ota.next_round(minutes=minutes)
    assert page.status == 422
    assert "1 to 60" in page.alert
    assert not Deal.objects.exists()


def test_after_a_rename_in_mid_round_a_page_has_one_name(trio):
    _ota, eva, jan = trio
    eva.play()
    eva.post("/me/name/", {"nickname": "Běta"})
    assert "Eva" not in eva.get(eva.url).text
    eva.score(90)
    jan.score(80)
    for page in (eva.get(eva.url), jan.get(eva.url)):
        assert "Eva" not in page.text
        assert "Běta" in page.one("title")
