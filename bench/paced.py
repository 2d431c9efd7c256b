"""Measures how long a move takes in a crowd that plays at a person's pace."""

import time
from collections.abc import Iterator
from contextlib import closing
from random import Random

from bench.load import Visitor, drive
from bench.report import Figure, progress
from bench.setups import Setup
from games.rules.position import ROLLS
from tests.support.players import Player


def measure(setup: Setup) -> Iterator[Figure]:
    for database in setup.databases:
        progress(f"Paced players: {database}")
        with setup.new_site(database) as site:
            players = [_in_mid_game(site.port, number) for number in range(setup.paced_players)]
            visitors = [_pausing(player, Random(n), setup.seconds) for n, player in enumerate(players)]
            load = drive(visitors, 2 * setup.rounds * setup.seconds)
        name = f"{len(players)} players, each moving every {setup.seconds:g} s"
        yield Figure(f"{name}: a move's median, ms", database, [load.percentile_ms(50)])
        yield Figure(f"{name}: a move's 99th percentile, ms", database, [load.percentile_ms(99)])


def _in_mid_game(port: int, number: int) -> Player:
    """Returns a player part of the way through a game.

    Each number gives another roll, so that games end and start throughout the run.
    """
    player = Player(port)
    with closing(player.browser):
        player.start()
        while player.position.roll_number <= number % ROLLS:
            player.move()
    return player


def _pausing(player: Player, random: Random, mean_seconds: float) -> Visitor:
    with closing(player.browser):
        while True:
            time.sleep(random.uniform(0, 2 * mean_seconds))
            if player.position.is_over:
                player.see_entry(player.enter())
                player.start()
            yield player.move().seconds
