"""Rooms and deals in a merge, a download and a backup."""

import json

import pytest
from django.core.management import call_command

from games.models import Deal
from tests.support.rooms import Guest, gathered, places, play_round, tally


@pytest.mark.slow
@pytest.mark.parametrize("scout_is_merged", [True, False])
def test_after_a_merge_the_game_that_got_further_counts_and_the_other_stays_sealed(trio, scout_is_merged):
    ota, eva, scout = trio
    eva.play()
    first = eva.game
    points = scout.finish_quickly().score
    scout.merge_into(eva) if scout_is_merged else eva.merge_into(scout)
    assert places(ota.look()) == [(1, eva.player.nickname, points), (2, None, 0)]
    assert eva.play().state == ("finished", 0, points)
    record = f"{first.get_absolute_url()}record.json"
    assert json.loads(eva.get(record).source)["secret"] is None
    ota.close()
    assert json.loads(eva.get(record).source)["secret"]
    assert tally(ota.look()) == {eva.tag: (1, points)}
    call_command("audit", verbosity=0)


def test_of_two_games_that_got_as_far_the_one_that_got_there_first_counts(trio):
    _ota, eva, jan = trio
    eva.play()
    jan.play()
    jan.roll()
    eva.roll()
    jans_game = jan.url
    jan.merge_into(eva)
    eva.play()
    assert eva.url == jans_game


def test_a_merge_keeps_the_room_with_its_owner_and_adds_up_their_rounds(db):
    ota, eva, phone = gathered("Ota", "Eva", "Otík")
    play_round(ota, {ota: 100, eva: 90})
    play_round(ota, {phone: 120, eva: 90})
    ota.close()
    ota.merge_into(phone)
    page = eva.look()
    assert page.one("#room", "data-owner") == phone.tag
    assert tally(page) == {phone.tag: (2, 220), eva.tag: (0, 180)}


def test_a_download_lists_rooms_and_rounds_but_no_open_secret(trio):
    _ota, eva, _jan = trio
    eva.finish_quickly()
    data = json.loads(eva.get("/me/data.json").source)
    (game,) = data["games"]
    assert [room["code"] for room in data["player"]["rooms"]] == [eva.code]
    assert data["player"]["rooms"][0]["results"] == [
        {"number": 1, "points": game["score"], "finished": True, "struck": False}
    ]
    assert game["room"] == eva.code
    assert game["round"] == 1
    assert game["secret"] is None


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("move", [False, True])
def test_a_restore_gives_an_open_round_own_dice_unless_the_site_only_moves(tmp_path, move):
    ota, eva = gathered("Ota", "Eva", name="Kancelář")
    for _round in range(2):
        ota.next_round(confirm=1)
        eva.finish_quickly()
    jan = Guest("Jan")
    jan.join(ota.code)
    under_way = jan.play()
    first_daily_roll = eva.play_daily().dice
    before = ota.look()
    call_command("backup", str(tmp_path / "backup.gz"), verbosity=0)
    call_command("flush", interactive=False, verbosity=0)
    call_command("restore", str(tmp_path / "backup.gz"), move=move, verbosity=0)
    after = ota.look()
    assert places(after) == places(before)
    assert tally(after) == tally(before) != {}
    seal = under_way.one("#game", "data-commitment")
    assert jan.roll().one("#game", "data-commitment") == seal
    assert (ota.play().one("#game", "data-commitment") == seal) == move
    assert Deal.objects.get(number=1).has_same_dice
    assert Guest("Jan").play_daily().dice == first_daily_roll
    call_command("audit", verbosity=0)
