"""A game counts for the day on which it ended, unless it was parked after its tenth roll."""

from datetime import date, datetime

import pytest
import time_machine

from games.domain import new_games
from games.domain.players import naming
from games.domain.table import moves
from games.rules.position import Hold
from scores.domain import entries
from scores.domain.audit import faults_of
from scores.models import Entry
from scores.models.periods import starts_of
from tests.support.rigging import play_out, secret_ending

pytestmark = pytest.mark.django_db


def at(prague_summer_time):
    return time_machine.travel(datetime.fromisoformat(f"2026-{prague_summer_time}+02:00"), tick=False)


def game_paused(after_roll, moment):
    with at(moment):
        game, _ = moves.start(naming.new_player(), "Eva")
        while game.position.roll_number < after_roll:
            moves.play(game, game.move, Hold())
    return game


@pytest.mark.parametrize(
    ("roll", "paused", "ended", "day"),
    [
        (10, "05-31T23:30", "06-01T00:30:00", date(2026, 6, 1)),
        (10, "05-31T23:30", "06-01T00:30:01", date(2026, 5, 31)),
        (19, "05-31T12:00", "06-12T12:00", date(2026, 5, 31)),
        (9, "05-31T12:00", "06-12T12:00", date(2026, 6, 12)),
    ],
)
def test_the_day_week_and_month_follow_the_tenth_roll(roll, paused, ended, day):
    game = game_paused(roll, paused)
    with at(ended):
        entries.enter(play_out(game))
    assert Entry.objects.values("day", "week", "month").get() == starts_of(day)
    game.refresh_from_db()
    assert list(faults_of(game)) == []


def test_a_last_figure_cannot_be_left_waiting_for_a_better_day(monkeypatch):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_ending(with_offer=True))
    game = game_paused(20, "05-31T12:00")
    with at("06-12T12:00"):
        assert entries.enter(game).day == date(2026, 5, 31)


def test_the_table_names_the_day_before_the_end_after_it_and_after_entering(visitor):
    game = game_paused(10, "05-31T23:30")
    visitor.become(game.player)

    def note():
        return visitor.get(game.get_absolute_url()).one("#counted-day")

    with at("06-01T00:10"):
        assert note() is None
    with at("06-02T12:00"):
        assert "counts for 31 May 2026" in note()
        play_out(game)
        assert "counts for 31 May 2026" in note()
        entries.enter(game)
        assert "counts for 31 May 2026" in note()


def test_audit_accepts_an_entry_of_the_older_rule_but_no_other_day():
    game = game_paused(10, "05-31T12:00")
    with at("06-12T12:00"):
        entries.enter(play_out(game))

    def faults_with(fields):
        Entry.objects.update(**fields)
        game.refresh_from_db()
        return list(faults_of(game))

    assert not faults_with(starts_of(date(2026, 6, 12)))
    assert faults_with({"month": date(2026, 5, 1)})
    assert faults_with(starts_of(date(2026, 6, 5)))
