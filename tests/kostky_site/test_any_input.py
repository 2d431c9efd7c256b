import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.probing import COOKIES, HEADERS, ODD, ROUTES, Prober

pytestmark = pytest.mark.slow
METHODS = ["GET", "POST"] * 4 + ["HEAD", "PUT", "DELETE", "OPTIONS", "TRACE", "BREW"]
HARD_TO_REACH = ("/rooms/", "/join/", "/compare/", "/train/", "/games/<slug:slug>/news/", "/me/races/")
values = st.sampled_from(ODD) | st.text(max_size=8)


def odd(names):
    return st.tuples(st.sampled_from(sorted(names)), values)


@pytest.fixture(autouse=True)
def behind_a_proxy(settings):
    settings.KOSTKY_PROXY_COUNT = 1


@pytest.mark.parametrize("route", ROUTES)
def test_no_mix_of_missing_repeated_and_odd_values_gives_a_500(db, route):
    prober = Prober(route)
    usual = sorted(prober.usual.items())
    needed = sorted(prober.query.items())
    fields = st.lists(st.sampled_from(usual) | odd(prober.usual), max_size=5)

    @settings(max_examples=10 if route.startswith("/admin/") else 30)
    @given(st.data())
    def walk(data):
        prober.send(
            data.draw(st.sampled_from(METHODS)),
            prober.path(lambda real: data.draw(st.sampled_from(real) | values)),
            query=data.draw(st.sampled_from([needed, []])) + data.draw(fields),
            body=data.draw(st.sampled_from([[], usual])) + data.draw(fields),
            cookies=data.draw(st.lists(odd(COOKIES), max_size=1)),
            headers=data.draw(st.lists(odd(HEADERS), max_size=2)),
        )

    walk()


@pytest.mark.parametrize("route", [route for route in ROUTES if route.startswith(HARD_TO_REACH)])
def test_the_usual_values_get_past_a_routes_checks_so_that_the_odd_ones_reach_its_code(db, route):
    prober = Prober(route)
    prober.send("GET", prober.path(), prober.query)
    if prober.last_status == 405:
        prober.send("POST", prober.path(), body=prober.usual)
    assert prober.last_status < 400
