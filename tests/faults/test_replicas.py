import json
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest

from tests.faults.crowd import playing
from tests.faults.marks import board_of
from tests.support.browsers import Browser
from tests.support.commands import manage
from tests.support.players import MOVE, Player


def start_together(sites):
    with ThreadPoolExecutor(len(sites)) as pool:
        list(pool.map(lambda site: site.start(), sites))


@pytest.fixture
def replicas(new_site):
    """Two machines: one PostgreSQL and one key, but a data folder each."""
    first = new_site("postgresql")
    first.environment["KOSTKY_SECRET_KEY"] = "shared by the replicas"
    sites = [first, new_site("sqlite", environment=first.environment)]
    start_together(sites)
    return sites


def test_requests_that_alternate_between_two_servers_make_one_board(replicas):
    with playing(*replicas) as crowd:
        crowd.wait_for(lambda: len(crowd.entered) >= 6)
    first, second = map(board_of, replicas)
    assert first == second
    assert sorted(game for _rank, _points, game in first) == sorted(crowd.entered)


def test_of_twenty_moves_that_race_through_two_servers_one_is_stored(replicas):
    player = Player(replicas[0].port)
    player.start()
    holds = list(combinations(range(6), 3))
    browsers = [Browser(replicas[at % 2].port, player.browser.cookies) for at in range(len(holds))]

    def roll(browser, hold, move):
        return browser.post(f"{player.game_url}roll/", {"move": move, "hold": hold}, htmx=True).status

    with ThreadPoolExecutor(len(holds)) as pool:
        for rolls in range(2, 8):
            move = MOVE.search(player.browser.get(player.game_url).text)[1]
            statuses = list(pool.map(roll, browsers, holds, [move] * len(holds)))
            assert sorted(statuses) == [200] + [409] * 19
            record = json.loads(player.browser.get(f"{player.game_url}record.json").text)
            assert len(record["rolls"]) == rolls
            assert tuple(record["rolls"][-1]["held"]) == holds[statuses.index(200)]
    replicas[0].run("manage.py", "audit")


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_servers_and_a_migration_that_start_at_once_on_nothing_do_not_collide(new_site, database):
    first = new_site(database, migrated=False)
    shared = {"data_dir": first.data_dir, "environment": first.environment}
    sites = [first, *(new_site("sqlite", **shared) for _ in range(3))]
    with ThreadPoolExecutor() as pool:
        migration = pool.submit(manage, first.data_dir, "migrate", **first.environment)
        start_together(sites)
    assert migration.result().returncode == 0
    with playing(*sites, size=2):
        pass
