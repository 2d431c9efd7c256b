from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from threading import Barrier

import pytest
from django.db import connection

from games.models import AcceptedFigure, Game, Roll
from scores.domain.audit import faults_of
from scores.models import Entry
from tests.support.visitors import HTMX, Visitor

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(visitor, requests):
    """Sends each (path, fields) from its own thread and connection, and gives the sorted statuses."""
    barrier = Barrier(len(requests))

    def send(request):
        twin = Visitor(raise_request_exception=False)
        twin.client.cookies.load({name: cookie.value for name, cookie in visitor.client.cookies.items()})
        barrier.wait()
        try:
            return twin.client.post(*request, headers=HTMX).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as threads:
        return sorted(threads.map(send, requests))


@pytest.mark.slow
def test_twenty_different_moves_on_one_state_store_exactly_one(visitor, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    visitor.start()
    holds = [(f"{visitor.url}roll/", {"move": 1, "hold": hold}) for hold in combinations(range(6), 3)]
    accepts = [(f"{visitor.url}accept/", {"move": 1, "figure": figure}) for figure in visitor.page.offers]
    assert at_once(visitor, accepts + holds[:17]) == [200] + [409] * 19
    assert Roll.objects.count() + AcceptedFigure.objects.count() == 2
    assert not list(faults_of(visitor.game))


@pytest.mark.slow
def test_one_request_sent_twenty_times_is_stored_once_and_never_an_error(visitor):
    visitor.start()
    assert at_once(visitor, [(f"{visitor.url}roll/", {"move": 1, "hold": 2})] * 20) == [200] * 20
    assert Roll.objects.count() == 2


@pytest.mark.slow
def test_entering_many_times_at_once_makes_one_row(visitor):
    visitor.start()
    visitor.roll_out()
    assert at_once(visitor, [(f"{visitor.url}enter/", {})] * 8) == [200] * 8
    assert Entry.objects.count() == 1


def test_abandoning_races_with_rolling_and_with_itself(visitor):
    visitor.start()
    old = visitor.game
    restart = ("/games/", {"nickname": "Žofie", "restart": 1, "replacing": old.slug})
    assert set(at_once(visitor, [restart, (f"{visitor.url}roll/", {"move": 1})] * 4)) <= {200, 409}
    assert list(Game.objects.order_by("pk").values_list("status", flat=True)) == ["abandoned", "playing"]
    assert not list(faults_of(visitor.game))
