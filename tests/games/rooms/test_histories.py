"""Rooms and deals in a merge, a download and a backup."""

import json

import pytest
from django.core.management import call_command

from games.models import Game
from scores.domain import private_links
from tests.support.rooms import Guest, gathered, standings, tally


@pytest.mark.slow
def test_after_a_merge_the_game_that_began_first_counts_and_the_other_stays_sealed(trio):
    ota, eva, jan = trio
    eva.play()
    later = jan.finish_quickly()
    eva.post(f"/link/{private_links.make(jan.player)}/", {"history": "merge"})
    assert standings(ota.look(), "member", "state") == [(jan.tag, "playing")]
    assert jan.play().state[0] == "playing"
    record = f"{later.get_absolute_url()}record.json"
    assert json.loads(jan.get(record).source)["secret"] is None
    assert jan.get("/compare/", {"game": later.slug, "against": "coach"}).status == 404
    ota.close()
    assert json.loads(jan.get(record).source)["secret"]
    assert tally(ota.look()) == {jan.tag: (0, 0)}
    assert Game.objects.count() == 2


def test_a_download_lists_rooms_and_rounds_but_no_open_secret(trio):
    _ota, eva, _jan = trio
    eva.finish_quickly()
    data = json.loads(eva.get("/me/data.json").source)
    (game,) = data["games"]
    assert [room["code"] for room in data["player"]["rooms"]] == [eva.code]
    assert game["room"] == eva.code
    assert game["round"] == 1
    assert game["secret"] is None


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_restored_site_has_its_rooms_and_its_open_deals(tmp_path):
    ota, eva = gathered("Ota", "Eva", name="Kancelář")
    for _round in range(2):
        ota.next_round(confirm=1)
        eva.finish_quickly()
    first_daily_roll = eva.play_daily().dice
    before = ota.look()
    call_command("backup", str(tmp_path / "backup.gz"), verbosity=0)
    call_command("flush", interactive=False, verbosity=0)
    call_command("restore", str(tmp_path / "backup.gz"), verbosity=0)
    after = ota.look()
    assert after.one("#room") == before.one("#room")
    assert tally(after) == tally(before) != {}
    assert ota.play().one("#game", "data-commitment") == eva.play().one("#game", "data-commitment")
    assert Guest("Jan").play_daily().dice == first_daily_roll
    call_command("audit", verbosity=0)
