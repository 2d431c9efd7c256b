"""A family on one tablet: a room's page belongs to the device, and a game to its player."""

import pytest

from games.models import Game, Player
from tests.support.rigging import entered
from tests.support.rooms import Guest, places, standings
from tests.support.visitors import HTMX

pytestmark = pytest.mark.django_db
FAMILY = ["Máma", "Kuba", "Ema"]


@pytest.fixture
def tablet():
    """Máma owns the room and is the current player. Kuba and Ema were added on its page."""
    device = Guest("Máma")
    page = device.make()
    for name in FAMILY[1:]:
        page = device.submit(page, "#newcomer-form", nickname=name)
    return device


def named(nickname):
    return Player.objects.get(nickname=nickname)


def test_adding_people_leaves_the_owner_the_current_player(tablet):
    assert standings(tablet.look(), "nickname") == FAMILY
    assert tablet.player.nickname == "Máma"


@pytest.mark.parametrize("current", ["Máma", "Ema", "Soused"])
def test_the_page_has_a_button_for_each_member_and_the_owners_controls_whoever_is_current(tablet, current):
    tablet.add_player(current)
    for route in ("rounds", "play"):
        page = tablet.look()
        assert page.all("#next-step .button") == [f"Play as {name}" for name in FAMILY]
        forms = f"#next-step form[action$='/{route}/']"
        assert page.all(f"{forms} [name=seat]", "value") == [named(name).tag for name in FAMILY]
        assert tablet.submit(page, "#start-form-" + page.one("#room", "data-round"), confirm=1).status == 200


def test_each_tab_plays_its_own_game_and_says_whose_it_is(tablet):
    page = tablet.next_round()
    tabs = {name: tablet.submit(page, f"#play-as-{named(name).tag}") for name in FAMILY}
    for name, rolls in {"Máma": 1, "Kuba": 2}.items():
        for _roll in range(rolls):
            tabs[name] = tablet.submit(tabs[name], "#roll-form")
        assert tabs[name].one("#game h1 bdi") == name
    assert dict(Game.objects.values_list("nickname", "rolls_left")) == {"Máma": 18, "Kuba": 17, "Ema": 19}
    assert tablet.player.nickname == "Ema"


def test_leave_takes_out_the_member_whom_its_button_names(tablet):
    page = tablet.look()
    tablet.switch_to(named("Ema"))
    assert page.all(".leave button") == [f"Leave as {name}" for name in FAMILY]
    tablet.submit(page, f"#leave-{named('Kuba').tag}")
    assert standings(tablet.look(), "nickname") == ["Máma", "Ema"]


@pytest.mark.parametrize("field", ["seat", "playing_as"])
def test_either_field_names_who_acts(tablet, field):
    tablet.next_round()
    assert tablet.act("play", **{field: named("Kuba").tag}).one("#game h1 bdi") == "Kuba"
    assert tablet.act("lock", locked=1, **{field: named("Ema").tag}).status == 403
    assert tablet.act("lock", locked=1, **{field: "bbbbbb"}).status == 404


def test_a_rooms_page_shows_true_points_and_only_a_table_the_pace(tablet):
    tablet.next_round()
    tablet.score(180)
    table = tablet.act("play", seat=named("Kuba").tag)
    assert ("Máma", "0") in standings(table, "nickname", "score")
    for path in ("", "rounds/1/", "screen/"):
        assert places(tablet.look(path))[0] == (1, "Máma", 180)
    assert not tablet.look("rounds/1/").all("#picker, #coach-score")


def test_the_home_pages_and_the_boards_refresh_stay_their_players(tablet):
    entered(150, named("Máma"), "Máma")
    home, board = tablet.get("/"), tablet.get("/scores/")
    tablet.add_player("Soused")
    assert tablet.get(home.one("#waiting", "hx-get"), headers=HTMX).all("[data-room]")
    assert tablet.get(board.one(".leaderboard", "hx-get"), headers=HTMX).one("#my-place", "data-rank") == "1"


def test_after_the_last_roll_one_press_leads_to_the_next_who_has_not_played(tablet):
    tablet.next_round()
    for following in ("Kuba", "Ema"):
        tablet.score(100)
        page = tablet.get(tablet.url)
        assert page.all("#game .primary") == [f"Play as {following}"]
        assert tablet.submit(page, f"#play-as-{named(following).tag}").one("#game h1 bdi") == following


def test_on_a_locked_tablet_the_owner_starts_the_round_and_then_anyone_plays_first(tablet):
    tablet.act("lock", locked=1)
    tablet.switch_to(named("Kuba"))
    page = tablet.look()
    assert page.all(".next-round-form [name=seat]", "value") == [named("Máma").tag]
    assert len(tablet.submit(page, ".next-round-form").all(".play-form")) == 3
