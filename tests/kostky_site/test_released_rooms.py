"""Rooms of a release show the same places and wins here. tests/fixtures/make_rooms.py made their files."""

from datetime import datetime, timedelta

import pytest
import time_machine

from games.models import Deal, Game, Result
from tests.fixtures.facts import observe_room, observe_rooms
from tests.support.releases import FIXTURES, facts_of, releases_with, restored, upgraded
from tests.support.rigging import play_out
from tests.support.rooms import Guest, places, register

pytestmark = pytest.mark.slow
each_release = pytest.mark.parametrize("release", releases_with("rooms.json"), ids=lambda folder: folder.name)


def an_hour_after(facts):
    return time_machine.travel(datetime.fromisoformat(facts["made_at"]) + timedelta(hours=1))


def guest_of(facts, role, nickname):
    guest = Guest(nickname)
    guest.client.cookies["kostky_player"] = facts["cookies"][role]
    guest.code = facts["room"].split("/")[2]
    return guest


@each_release
def test_an_upgraded_sqlite_file_shows_the_same_closed_rounds(release, tmp_path):
    """The server has the real clock, by which the open round and the day may have closed since."""
    facts = facts_of(release, "rooms.json")
    with upgraded(release, tmp_path) as site:
        for room in filter(None, [facts, facts.get("class")]):
            seen = observe_room(site.port, room)
            for part in (f"{kind} {n}" for kind in ("round", "losses") for n in range(1, room["rounds"])):
                assert seen[part] == room["seen"][part]


@each_release
def test_a_restored_site_shows_the_same_and_its_open_round_plays_on(release, live_server):
    facts = facts_of(release, "rooms.json")
    with an_hour_after(facts), restored(release, live_server) as site:
        assert observe_rooms(site.port, facts) == facts["seen"]
        assert not Deal.objects.get(number=4).has_same_dice

        leaver = guest_of(facts, "leaver", "Ida")
        leaver.join(leaver.code)
        assert Result.objects.filter(member__player=leaver.player, round__number=4).exists()
        game = play_out(Game.objects.get(slug=facts["running"].split("/")[2]))
        assert ("Jan", game.score) in [row[1:] for row in places(leaver.look())]
        site.audit()


def test_a_class_of_release_3_keeps_its_places_and_its_pupils_get_the_names_that_they_had(live_server):
    facts = facts_of(FIXTURES / "format-3", "rooms.json")
    with an_hour_after(facts), restored(FIXTURES / "format-3", live_server) as site:
        for room in (facts["class"], facts["duel"]):
            assert observe_room(site.port, room) == room["seen"]
        teacher = guest_of(facts["class"], "owner", "Učitelka")
        assert sorted(line["nickname"] for line in register(teacher).values()) == ["Jakub", "Tereza", "jakub"]
        assert teacher.look().one("#room", "data-decided") == "0"
        assert guest_of(facts["duel"], "owner", "Dana").look().one("#room", "data-decided") == "1"
        assert not Game.objects.get(slug=facts["class"]["leavers_game"].split("/")[2]).is_open
        site.audit()
