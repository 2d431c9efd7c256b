import resource
import sqlite3
from contextlib import closing, contextmanager

import psycopg
import pytest

from tests.faults.crowd import playing, shell
from tests.faults.processes import family_of
from tests.support.browsers import Browser
from tests.support.players import Player

# Generous beside the few seconds that it takes, and far below a hang.
SECONDS = 20


@pytest.fixture
def postgres_site(new_site):
    site = new_site("postgresql")
    site.start()
    return site


def health(site):
    return Browser(site.port).get("/healthz").status


def assert_was_told(crowd):
    assert not crowd.dropped
    for answer in crowd.refusals:
        assert 'role="alert"' in answer.text
        assert answer.headers["retry-after"]
        assert answer.seconds < SECONDS


@contextmanager
def stopped(cluster, mode):
    cluster.stop(mode)
    try:
        yield
    finally:
        cluster.start()


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_a_stopped_postgresql_gives_503_until_it_is_back(postgres_site, cluster, mode):
    with playing(postgres_site) as crowd, stopped(cluster, mode):
        crowd.is_refused()
        assert health(postgres_site) == 503
    assert health(postgres_site) == 200
    assert_was_told(crowd)


def test_a_request_gives_up_on_a_table_that_stays_locked_but_a_command_would_wait(postgres_site):
    with psycopg.connect(postgres_site.environment["DATABASE_URL"]) as database:
        database.execute("LOCK TABLE scores_entry")
        assert Browser(postgres_site.port).get("/scores/").status == 503
    assert Browser(postgres_site.port).get("/scores/").status == 200
    setting = "print(Game.objects.raw(\"SELECT 1 id, current_setting('lock_timeout') wait\")[0].wait)"
    assert shell(postgres_site, setting) == "0\n"


def test_nobody_notices_a_restart_of_postgresql_between_two_moves(postgres_site, cluster):
    player = Player(postgres_site.port)
    player.start()
    cluster.stop()
    cluster.start()
    player.finish()
    player.check_record()


def test_a_migration_under_a_live_server_is_no_more_than_a_short_outage(postgres_site):
    url = postgres_site.environment["DATABASE_URL"]
    with playing(postgres_site) as crowd, psycopg.connect(url) as database:
        database.execute("ALTER TABLE games_game ALTER COLUMN last_move TYPE varchar(30)")
    assert_was_told(crowd)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="prlimit is Linux's")
def test_a_data_folder_that_cannot_grow_gives_503_until_there_is_room(new_site):
    site = new_site("sqlite")
    site.start()
    database = site.data_dir / "kostky.sqlite3"

    def limit_files(size):
        for pid in family_of(site.process.pid):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with playing(site) as crowd:
        limit_files(database.stat().st_size)
        crowd.is_refused()
        limit_files(resource.RLIM_INFINITY)
    assert_was_told(crowd)
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
