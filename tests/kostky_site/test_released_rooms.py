"""Rooms of a release show the same places and wins here. tests/fixtures/make_rooms.py made their files."""

import gzip
import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest
import time_machine
from django.core.management import call_command

from games.models import Deal, Game, Result
from tests.fixtures.facts import observe_rooms
from tests.support.rigging import play_out
from tests.support.rooms import Guest, places
from tests.support.servers import Site

RELEASE = Path(__file__).parent.parent / "fixtures" / "format-2"
FACTS = json.loads((RELEASE / "rooms.json").read_text())
pytestmark = pytest.mark.slow


def test_an_upgraded_sqlite_file_shows_the_same_closed_rounds(tmp_path):
    """The server has the real clock, by which the open round and the day may have closed since."""
    (tmp_path / "kostky.sqlite3").write_bytes(gzip.decompress((RELEASE / "kostky.sqlite3.gz").read_bytes()))
    with Site(tmp_path, workers=1) as site:
        seen = observe_rooms(site.port, FACTS)
    for part in (f"{kind} {number}" for kind in ("round", "losses") for number in (1, 2, 3)):
        assert seen[part] == FACTS["seen"][part]


def test_a_restored_site_shows_the_same_and_its_open_round_plays_on(live_server, settings):
    settings.ALLOWED_HOSTS = ["127.0.0.1", "testserver"]
    with time_machine.travel(datetime.fromisoformat(FACTS["made_at"]) + timedelta(hours=1)):
        call_command("restore", str(RELEASE / "backup.jsonl.gz"), verbosity=0)
        assert observe_rooms(live_server.thread.port, FACTS) == FACTS["seen"]
        assert not Deal.objects.get(number=4).has_same_dice

        leaver = Guest("Ida")
        leaver.client.cookies["kostky_player"] = FACTS["cookies"]["leaver"]
        leaver.join(FACTS["room"].split("/")[2])
        assert list(Result.objects.filter(member__player=leaver.player).values_list("round__number")) == [
            (4,)
        ]
        game = play_out(Game.objects.get(slug=FACTS["running"].split("/")[2]))
        assert ("Jan", game.score) in [row[1:] for row in places(leaver.look())]
        call_command("audit", verbosity=0)
