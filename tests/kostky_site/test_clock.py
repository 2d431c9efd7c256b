"""The machine's clock is set back two days."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone


@pytest.mark.slow
def test_a_game_under_way_gets_no_negative_duration(visitor):
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        visitor.start()
    visitor.finish()
    visitor.enter()
    assert visitor.game.duration == timedelta()
    assert visitor.client.get("/scores.json").json()["rows"][0]["duration"] == 0
