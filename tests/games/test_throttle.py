from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.models import Game, Player, RateCounter
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


def test_restarts_are_limited_and_the_open_game_survives_the_refusal(visitor, settings):
    settings.KOSTKY_STARTS_PER_HOUR = 3
    assert [visitor.start(restart=1).status for _ in range(3)] == [200] * 3
    page = visitor.start(restart=1)
    assert page.status == 429
    assert visitor.game.status == "playing"
    assert Game.objects.count() == 3
    assert 3500 < int(page.response["Retry-After"]) <= 3600
    assert "Try again in" in page.alert
    assert visitor.start().status == 200
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        assert visitor.start(restart=1).status == 200


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "neighbour", "stranger"),
    [("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"), ("2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1")],
)
def test_an_address_gets_twenty_times_a_players_limit(settings, address, neighbour, stranger):
    settings.KOSTKY_STARTS_PER_HOUR = 1
    assert {Visitor(REMOTE_ADDR=address).start().status for _ in range(20)} == {200}
    assert Visitor(REMOTE_ADDR=neighbour).start().status == 429
    assert Player.objects.count() == 20
    assert Visitor(REMOTE_ADDR=stranger).start().status == 200
    assert address not in str(list(RateCounter.objects.values()))


@pytest.mark.slow
def test_thirty_pupils_behind_one_address_meet_no_limit():
    for pupil in [Visitor() for _ in range(30)]:
        assert {pupil.start(restart=1).status for _ in range(5)} == {200}


def test_zero_lifts_the_limits(visitor, settings):
    settings.KOSTKY_STARTS_PER_HOUR = 0
    assert visitor.start().status == 200
    assert RateCounter.objects.count() == 0
