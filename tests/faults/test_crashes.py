import os
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.faults.crowd import playing
from tests.faults.processes import family_of
from tests.support.commands import wait_until
from tests.support.players import Player
from tests.support.servers import TIMEOUT


def test_play_resumes_after_a_worker_and_then_the_whole_server_is_killed(site):
    with playing(site) as crowd:
        for worker in family_of(site.process.pid)[1:]:
            os.kill(worker, signal.SIGKILL)
            crowd.plays_on()
        assert crowd.dropped
        for _ in range(2):
            site.kill()
            site.start()
            crowd.plays_on()


def test_a_new_server_takes_over_from_a_killed_master_whose_workers_live_on(site):
    with playing(site):
        site.process.kill()
        site.process.wait()
        site.start()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_stop_finishes_the_move_under_way(new_site, stop):
    with new_site("sqlite", workers=1) as site, ThreadPoolExecutor() as pool:
        player = Player(site.port)
        player.start()
        with closing(sqlite3.connect(site.data_dir / "kostky.sqlite3")) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            move = pool.submit(player.move)
            with pytest.raises(TimeoutError):
                move.result(timeout=1)
            os.killpg(site.process.pid, stop)  # To every process, as a terminal or systemd sends it.
            wait_until(lambda: not site.answers())
            with pytest.raises(TimeoutError):
                move.result(timeout=3)
        assert move.result().status == 200
        assert site.process.wait(TIMEOUT) == 0
        site.start()
        player.finish()
        player.check_record()
