"""The machine's clock is set back two days."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.models import RateCounter
from kostky_site.hosting.sweeping import sweep


def two_days_ahead():
    return time_machine.travel(timezone.now() + timedelta(days=2))


@pytest.mark.slow
def test_a_game_under_way_gets_no_negative_duration(visitor):
    with two_days_ahead():
        visitor.start()
    visitor.finish()
    visitor.enter()
    assert visitor.game.duration == timedelta()
    assert visitor.client.get("/scores.json").json()["rows"][0]["duration"] == 0


@pytest.fixture
def limited(visitor, settings):
    settings.KOSTKY_STARTS_PER_HOUR = 1
    with two_days_ahead():
        visitor.start()
        assert visitor.start(restart="1").status == 429
    return visitor


def test_a_limit_that_was_reached_does_not_last_for_days(limited):
    assert limited.start(restart="1").status == 200
    refused = limited.start(restart="1")
    assert refused.status == 429
    assert int(refused.response["Retry-After"]) <= 3600


def test_its_counters_are_swept(limited):
    sweep()
    assert not RateCounter.objects.exists()
