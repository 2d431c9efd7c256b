"""A family on one tablet: every live page stays its player's."""

import pytest

from games.models import Player
from tests.support.rigging import entered
from tests.support.rooms import (
    Guest,
    standings,
)
from tests.support.visitors import HTMX

pytestmark = pytest.mark.django_db


@pytest.fixture
def tablet():
    """Máma owns the room and is playing. Kuba and Ema were added on its page."""
    device = Guest("Máma")
    page = device.make()
    for name in ("Kuba", "Ema"):
        page = device.submit(page, "#newcomer-form", nickname=name)
    return device


def named(nickname):
    return Player.objects.get(nickname=nickname)


def test_adding_people_leaves_the_owner_playing(tablet):
    page = tablet.look()
    assert standings(page, "nickname") == ["Máma", "Kuba", "Ema"]
    assert tablet.player.nickname == "Máma"
    assert page.one("#settings")


def test_a_poll_draws_the_page_for_its_own_player_whoever_is_current(tablet):
    tablet.next_round()
    tablet.switch_to(named("Kuba"))
    tablet.play()
    kubas_game, kubas_tab = tablet.url, tablet.look()
    tablet.switch_to(named("Máma"))
    tablet.play()
    news = tablet.poll(kubas_tab)
    assert news.one("#standings .own", "data-nickname") == "Kuba"
    assert not news.one("#settings")
    assert "Máma" in news.one("#change-to-owner")
    assert tablet.submit(news, "#play-form").response.request["PATH_INFO"] == kubas_game


def test_a_current_player_who_is_no_member_removes_nobody(tablet):
    tab = tablet.look()
    tablet.add_player("Soused")
    Guest("Teta").join(tablet.code)
    news = tablet.poll(tab)
    assert news.alert is None
    assert news.one("#settings")


def test_a_tables_poll_stays_its_players_and_a_move_is_still_refused(tablet):
    tablet.next_round()
    table, url = tablet.play(), tablet.url
    tablet.act("play", seat=named("Ema").tag)
    assert tablet.poll(table).one("#standings .own", "data-nickname") == "Máma"
    refusal = tablet.post(f"{url}roll/", {"move": table.move})
    assert refusal.status == 404
    assert refusal.one("#change [name=player]", "value") == named("Máma").tag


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
        assert page.all("#game .primary") == [f"Next player: {following}"]
        assert tablet.submit(page, f"#hand-to-{named(following).tag}").one("#game h1 bdi") == following


def test_on_a_locked_tablet_the_owner_starts_the_next_round_whoever_played_last(tablet):
    tablet.act("lock", locked=1)
    tablet.switch_to(named("Kuba"))
    assert tablet.look().one("#next-step [name=seat]", "value") == named("Máma").tag
