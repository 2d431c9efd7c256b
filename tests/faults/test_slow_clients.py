import resource

import pytest

from tests.faults.crowd import playing
from tests.faults.processes import family_of
from tests.support.commands import under_ulimit
from tests.support.players import Player
from tests.support.raw_http import (
    GET,
    HALF_A_BODY,
    HALF_A_HEAD,
    HALF_SENT,
    SILENCE,
    is_waiting,
    stalled_clients,
)

# Runs `serve` with a time-out that no test outlasts. Whoever waited for a stalled client would wait in vain.
SERVE_WITHOUT_TIMEOUT = """
from kostky_site.cli import main
from kostky_site.hosting import worker

worker.CLIENT_TIMEOUT *= 1000
main()
"""


@pytest.fixture
def many_files():
    """The test's own process needs more open files than macOS allows by default."""
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, 1024), hard_limit))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft_limit, hard_limit))


def test_silent_and_half_sent_requests_are_closed_after_a_while(new_site):
    with new_site("sqlite") as site, stalled_clients(site.port, HALF_SENT) as clients:
        for client in clients:
            assert client.recv(1) == b""


def test_thirty_players_on_sqlite_are_not_held_up_by_silent_and_half_sent_connections(new_site):
    site = new_site("sqlite", command=["-c", SERVE_WITHOUT_TIMEOUT, "serve"])
    beginnings = [SILENCE] * 100 + [HALF_A_HEAD] * 10 + [HALF_A_BODY] * 10
    with site, stalled_clients(site.port, beginnings) as stalled:
        with playing(site, size=30) as crowd:
            pass  # On leaving, each player finishes and enters a whole game.
        assert len(crowd.entered) >= 30
        assert not crowd.refusals
        assert not crowd.dropped
        assert all(is_waiting(client) for client in stalled)


@pytest.mark.parametrize("beginning", [SILENCE, GET], ids=["silent", "kept alive"])
def test_a_worker_that_may_open_256_files_makes_room_for_a_player_among_600_connections(
    new_site, many_files, beginning
):
    site = new_site(
        "sqlite", workers=1, launcher=under_ulimit("-n 256"), command=["-c", SERVE_WITHOUT_TIMEOUT, "serve"]
    )
    with site:
        processes = family_of(site.process.pid)
        with stalled_clients(site.port, [beginning] * 600):
            Player(site.port).play()
        assert family_of(site.process.pid) == processes
        assert "Traceback" not in site.output


def test_a_limit_of_open_files_that_may_be_raised_costs_nobody_a_connection(new_site, many_files):
    site = new_site(
        "sqlite",
        workers=1,
        launcher=under_ulimit("-S -n 256"),
        command=["-c", SERVE_WITHOUT_TIMEOUT, "serve"],
    )
    with site, stalled_clients(site.port, [SILENCE] * 600) as stalled:
        assert site.answers()
        assert all(is_waiting(client) for client in stalled)


def test_silent_connections_do_not_keep_a_stop_waiting(new_site):
    site = new_site("sqlite", workers=1, command=["-c", SERVE_WITHOUT_TIMEOUT, "serve"])
    with site, stalled_clients(site.port, HALF_SENT):
        assert site.answers()
        site.process.terminate()
        # Generous beside the second that it takes, and short of the 20 after which workers are killed.
        assert site.process.wait(15) == 0
