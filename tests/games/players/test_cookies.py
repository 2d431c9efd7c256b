import pytest

from games.models import Browser, Player
from games.web.players import cookies
from tests.support.visitors import Visitor


def test_a_visitor_who_only_reads_creates_no_row(visitor):
    for url in ("/", "/scores/", "/rules/", "/me/", "/privacy/"):
        assert visitor.get(url).status == 200
    assert not Player.objects.exists()


def test_the_cookie_is_long_lived_renewed_and_stored_only_as_a_hash(pokr):
    cookie = pokr.roll().response.cookies[cookies.COOKIE]
    assert cookie["httponly"] is True
    assert cookie["max-age"] == 400 * 24 * 3600
    assert len(cookie.value) == 32
    assert cookie.value not in str(Browser.objects.values())


def test_a_game_outlives_a_new_secret_key_and_an_admin_log_out(pokr, settings, admin_user):
    pokr.client.force_login(admin_user, "django.contrib.auth.backends.ModelBackend")
    pokr.post("/admin/logout/")
    settings.SECRET_KEY = "another key"
    assert pokr.roll().state == ("playing", 18, 0)


def test_blocked_cookies_are_explained(db):
    page = Visitor(enforce_csrf_checks=True).start()
    assert page.status == 403
    assert "needs cookies" in page.alert


def play_on_another_site(visitor):
    """Starts a game on a site that knows none of the browser's tokens, and returns that site's token."""
    ours = list(Browser.objects.all())
    Browser.objects.all().delete()
    assert visitor.start("Cizinec").status == 200
    Browser.objects.all().delete()
    Browser.objects.bulk_create(ours)
    return visitor.client.cookies[cookies.COOKIE].value


def held_tokens(visitor):
    return visitor.client.cookies[cookies.LIST_COOKIE].value.split(".")


def test_a_game_on_another_port_or_a_wrong_data_folder_loses_no_player(pokr):
    player, url, table = pokr.player, pokr.url, pokr.page
    theirs = play_on_another_site(pokr)
    pokr.url, pokr.page = url, table
    assert player.tag in pokr.get("/me/").response.request["PATH_INFO"]
    assert pokr.roll().state == ("playing", 18, 0)
    assert pokr.start(mode="practice", restart="1").status == 200
    assert pokr.game.player == player
    assert theirs in held_tokens(pokr)


@pytest.mark.parametrize("route", ["/me/sign-out/", "/me/delete/"])
def test_a_player_who_leaves_takes_only_their_own_token(pokr, route):
    player = pokr.player
    theirs = play_on_another_site(pokr)
    pokr.post(route, {"confirm": player.tag})
    assert held_tokens(pokr) == [theirs]


def test_unknown_tokens_take_no_players_place_and_the_oldest_are_dropped(visitor):
    unknown = [f"{number:032x}" for number in range(cookies.MAX_TOKENS)]
    visitor.client.cookies[cookies.COOKIE] = unknown[0]
    visitor.client.cookies[cookies.LIST_COOKIE] = ".".join(unknown)
    for number in range(8):
        visitor.add_player(f"Hráč {number}")
    assert held_tokens(visitor)[8:] == unknown[:16]
