"""While a deal is open, nobody is sent its secret, or a die that they have not earned."""

import json
import re
from base64 import b64encode
from collections import defaultdict
from itertools import product

import pytest
from django.contrib.auth.models import User

from games.domain.daily import days
from games.domain.rooms import rounds
from games.domain.table import moves
from games.models import Deal, Game
from games.rules.dice import throw
from games.rules.opponents import Opponent
from scores.domain import private_links
from tests.support.probing import PARAMETER, ROUTES
from tests.support.rigging import greedy, play_out
from tests.support.rooms import Guest, gathered
from tests.support.visitors import HTMX

pytestmark = [pytest.mark.django_db, pytest.mark.slow]
ADMIN_PAGES = re.compile(r"/admin/(games|scores)/(game|player|room|entry)/")
ROLLS_MADE = 3


def hands_in(page):
    """Every row of six dice that a page draws, or that its JSON lists."""
    if "json" in page.response["Content-Type"]:
        lists = re.findall(r'"dice": (\[[^]]*\])', page.source)
        return {tuple(json.loads(faces)) for faces in lists}
    rows = page.html.css(".hand, .dice")
    hands = {tuple(int(use.attributes["href"][-1]) for use in row.css("use")) for row in rows}
    return hands | {tuple(map(int, faces)) for faces in page.all("[data-faces]", "data-faces")}


def addresses(code):
    """Each route, with each real value for its parameters."""
    slugs = list(Game.objects.values_list("slug", flat=True))
    values = {
        "slug": slugs,
        "code": [code],
        "number": ["1"],
        "tag": list(Game.objects.values_list("player__tag", flat=True)),
        "object_id": [str(pk) for pk in Game.objects.values_list("pk", flat=True)],
    }
    for route in ROUTES:
        if route.startswith("/admin/") and not ADMIN_PAGES.match(route):
            continue
        names = [found[1] or found[2] for found in PARAMETER.finditer(route)]
        for chosen in product(*(values.get(name, ["x"]) for name in names)):
            each = iter(chosen)
            yield PARAMETER.sub(lambda _found, each=each: next(each), route)
    for one, other in product(slugs, [*slugs, "coach"]):
        yield f"/compare/?game={one}&against={other}"
    yield f"/daily/?date={days.today()}"


def answers_at(guest, address):
    """Yields the page, its answer to htmx, and the answer to its own poll once that has news."""
    page = guest.get(address)
    yield page
    if page.status != 405 and not address.startswith("/admin/"):
        yield guest.get(address, headers=HTMX)
    for poll in page.all("[data-poll]", "hx-get"):
        news = guest.get(re.sub(r"since=[^&]*", "since=old", poll), headers=HTMX)
        assert news.one("[data-poll]"), poll
        yield news


@pytest.fixture(params=["room", "daily"])
def people(request, secret):
    """Who they are, and how many rolls each has earned."""
    owner, done, playing, waiting, removed, merged = gathered("Ota", "Eva", "Jan", "Ida", "Rek", "Mia")
    owner.next_round()

    def begin(guest, rolls):
        game = days.play(guest.player) if request.param == "daily" else rounds.play(guest.room, guest.player)
        while game.position.roll_number < rolls:
            moves.play(game, game.move, greedy(game.position))
        return game

    play_out(begin(done, 1))
    for guest in (playing, removed, merged):
        begin(guest, ROLLS_MADE)
    owner.act("remove", player=removed.tag)
    twin = Guest("Mia")
    twin.join(owner.code, returning=0)
    begin(twin, 2)
    twin.post(f"/link/{private_links.make(merged.player)}/", {"history": "merge"})
    assert Game.objects.filter(counts=False).count() == 1
    admin = Guest()
    admin.client.force_login(
        User.objects.create_superuser("root"), "django.contrib.auth.backends.ModelBackend"
    )
    earned = {owner: 0, waiting: 0, Guest(): 0, admin: 0, done: 20}
    return earned | dict.fromkeys([playing, removed, merged], ROLLS_MADE)


def test_no_route_gives_anyone_the_secret_or_a_roll_they_have_not_made(people, secret):
    owner = next(iter(people))
    spellings = [secret.hex(), b64encode(secret).decode(), repr(secret)]
    coach = {turn.dice for turn in Opponent.COACH.play(secret)}
    every_hand = coach | {throw(secret, number) for number in range(1, 21)}
    statuses = defaultdict(set)
    for guest, rolls in people.items():
        is_admin = "sessionid" in guest.client.cookies
        seen = set()
        for address in addresses(owner.code):
            if address.startswith("/admin/") and not is_admin:
                continue
            for page in answers_at(guest, address):
                assert not any(spelling in page.source for spelling in spellings), address
                seen |= hands_in(page) & every_hand
                statuses[getattr(page.response.wsgi_request.resolver_match, "view_name", "")].add(page.status)
        earned = every_hand if rolls == 20 else {throw(secret, number) for number in range(1, rolls + 1)}
        assert seen == earned, guest.nickname
    assert not Deal.objects.filter(closed=True).exists()
    assert {status for each in statuses.values() for status in each} == {200, 403, 404, 405, 409}
    # The pages and polls that could show dice were really drawn, and not only refused.
    drawn = {"game", "replay", "record", "review", "verdict", "compare", "room", "screen", "round", "daily"}
    drawn |= {"call_to_table", *(["table_news"] if Game.objects.filter(mode="room").exists() else [])}
    assert drawn <= {name for name, each in statuses.items() if 200 in each}


def test_a_running_game_is_its_players_alone_and_a_finished_one_is_for_those_who_finished(people):
    for game in Game.objects.all():
        for guest, rolls in people.items():
            is_own = guest.client.cookies.get("kostky_player") and guest.player == game.player
            may_see = is_own or (game.is_finished and rolls == 20)
            assert guest.get(game.get_absolute_url()).status == (200 if may_see else 404)
