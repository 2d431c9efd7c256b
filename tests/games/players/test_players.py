"""Several players in one browser, and their names."""

import pytest

from games.models import Browser, Game, Player
from games.web.players import cookies
from tests.support.visitors import HTMX, Visitor

pytestmark = pytest.mark.django_db
RENAME_FORM = "form[action='/me/name/']"


def ban(player):
    Player.objects.filter(pk=player.pk).update(banned=True)


def test_a_player_is_renamed_without_playing_and_their_games_keep_the_old_name(pokr):
    page = pokr.post("/me/name/", {"nickname": " Kostkomil "})
    assert page.one("#player", "data-nickname") == "Kostkomil"
    assert Game.objects.get().nickname == "Žofie"


def test_a_bad_new_name_is_refused_and_stays_in_the_field(pokr):
    page = pokr.post("/me/name/", {"nickname": "x" * 25})
    assert page.status == 422
    assert page.one("[name=nickname]", "value") == "x" * 25
    assert pokr.player.nickname == "Žofie"


def test_one_players_page_does_not_rename_another(pokr):
    page = pokr.get("/me/")
    pokr.add_player("Jan")
    assert pokr.submit(page, RENAME_FORM, nickname="Žofka").status == 409
    assert pokr.player.nickname == "Jan"


@pytest.mark.slow
def test_a_browser_holds_eight_players_and_no_more(visitor):
    for number in range(8):
        visitor.post("/me/switch/", {"nickname": f"Player {number}"}, follow=False)
    assert visitor.post("/me/switch/", {"nickname": "Ninth"}).status == 422
    assert visitor.start("Ninth", who="other").status == 422
    assert Player.objects.count() == 8


def test_adding_a_name_that_is_here_already_changes_to_that_player(visitor):
    eva = visitor.add_player("Eva")
    visitor.add_player("Jan")
    assert visitor.add_player("eva") == eva


def test_the_page_marks_who_is_playing(visitor):
    visitor.add_player("Eva")
    visitor.add_player("Jan")
    page = visitor.get("/me/")
    assert page.all(".players button") == ["Eva", "Jan"]
    assert page.all(".players [aria-current]") == ["Jan"]


def test_a_tag_opens_no_player_whom_the_browser_does_not_hold(pokr):
    stranger = Visitor()
    own = stranger.add_player("Jan")
    assert stranger.switch_to(pokr.player).status == 404
    assert stranger.player == own


@pytest.mark.parametrize("elsewhere", ["https://example.com/", "//example.com/", "/\\example.com", "rules"])
def test_a_change_of_player_leads_only_to_this_site(visitor, elsewhere):
    page = visitor.post("/me/switch/", {"nickname": "Eva", "next": elsewhere}, follow=False)
    assert page.response["Location"] == "/"


def test_the_late_answer_to_a_move_does_not_undo_a_change_of_player(pokr):
    late_cookie = pokr.roll().response.cookies[cookies.COOKIE].value
    pokr.add_player("Jan")
    pokr.client.cookies[cookies.COOKIE] = late_cookie
    assert pokr.get("/me/").one("#player", "data-nickname") == "Jan"


def test_a_table_left_open_for_another_player_plays_on_and_leaves_the_current_player_alone(pokr):
    jan = pokr.add_player("Jan")
    page = pokr.post(f"{pokr.url}roll/", {"move": 1}, headers=HTMX)
    assert page.state == ("playing", 18, 0)
    assert page.one("#game h1 bdi") == "Žofie"
    assert pokr.player == jan


def test_the_404_names_no_player_whom_the_browser_does_not_hold(pokr):
    stranger = Visitor()
    stranger.add_player("Eva")
    stranger.add_player("Jan")
    assert "Žofie" not in stranger.get(pokr.url).source


def test_signing_out_keeps_the_games_and_ends_the_token(pokr):
    pokr.sign_out(pokr.player)
    assert pokr.get(pokr.url).status == 404
    assert pokr.get("/").one("#signed-out") is None
    assert Game.objects.get().is_open
    assert not Browser.objects.exists()


def test_signing_out_twice_signs_out_one_player(visitor):
    eva = visitor.add_player("Eva")
    jan = visitor.add_player("Jan")
    visitor.sign_out(jan)
    assert visitor.sign_out(jan).status == 422
    assert visitor.player == eva


def test_signing_out_warns_first_of_games_with_no_key(pokr):
    page = pokr.get("/me/sign-out/")
    assert "never get back" in page.one("#stranded")
    assert "/me/link/" in page.all("main a", "href")
    pokr.post("/me/link/")
    assert pokr.get("/me/sign-out/").one("#stranded") is None


def test_a_browser_with_a_banned_player_can_neither_add_one_nor_sign_that_one_out(visitor):
    banned = visitor.add_player("Karel")
    visitor.add_player("Eva")
    ban(banned)
    assert visitor.post("/me/switch/", {"nickname": "Fresh"}).status == 403
    assert visitor.start("Fresh", who="other").status == 403
    assert visitor.sign_out(banned).status == 403


def test_the_other_players_of_a_banned_ones_browser_are_unaffected(visitor):
    banned = visitor.add_player("Karel")
    eva = visitor.add_player("Eva")
    ban(banned)
    assert visitor.start("Eva").status == 200
    assert visitor.sign_out(eva).status == 200


@pytest.mark.slow
def test_deleting_everybodys_data_is_no_way_round_a_ban(visitor):
    banned = visitor.add_player("Karel")
    eva = visitor.add_player("Eva")
    ban(banned)
    for player in (eva, banned):
        visitor.post("/me/delete/", {"confirm": player.tag})
    visitor.start("Fresh")
    assert visitor.player == banned


def test_losing_the_current_token_is_no_way_round_a_ban(visitor):
    banned = visitor.add_player("Karel")
    eva = visitor.add_player("Eva")
    ban(banned)
    eva.browsers.all().delete()
    assert visitor.post("/me/switch/", {"nickname": "Fresh"}).status == 403
    visitor.start("Fresh")
    assert visitor.game.player == banned


def test_deleting_one_players_data_leaves_the_browser_its_others(visitor):
    eva = visitor.add_player("Eva")
    jan = visitor.add_player("Jan")
    page = visitor.post("/me/delete/", {"confirm": jan.tag})
    assert visitor.player == eva
    assert page.one("#signed-out") is None


@pytest.mark.parametrize("path", ["/me/delete/", "/me/sign-out/"])
def test_a_form_sent_twice_is_not_offered_again_for_the_next_player(visitor, path):
    eva = visitor.add_player("Eva")
    jan = visitor.add_player("Jan")
    visitor.post(path, {"confirm": jan.tag})
    page = visitor.post(path, {"confirm": jan.tag})
    assert page.status == 422
    assert "sent twice" in page.alert
    assert page.one("[name=confirm]") is None
    assert visitor.player == eva


@pytest.mark.parametrize(
    ("path", "status"),
    [("/me/delete/", 422), ("/me/name/", 409), ("/me/link/", 409), ("/me/link/device/", 409)],
)
def test_a_form_left_open_for_another_player_says_whose_it_is_and_leads_back_to_it(visitor, path, status):
    eva = visitor.add_player("Eva")
    visitor.add_player("Jan")
    page = visitor.post(path, {"playing_as": eva.tag, "confirm": eva.tag, "nickname": "Evička"})
    assert page.status == status
    assert "Eva" in page.alert
    assert visitor.submit(page, "#change").response.request["PATH_INFO"] == path
    assert visitor.player == eva


@pytest.mark.parametrize("name", [cookies.KEY_COOKIE, cookies.LINK_COOKIE])
def test_signing_out_leaves_no_new_key_or_link_in_the_cookies(pokr, name):
    pokr.post("/me/link/")
    path = pokr.client.cookies[name]["path"]
    pokr.sign_out(pokr.player)
    assert pokr.client.cookies[name].value == ""
    assert pokr.client.cookies[name]["path"] == path


@pytest.mark.parametrize("path", ["/me/", "/me/delete/", "/privacy/"])
def test_one_players_page_does_not_download_anothers_data(visitor, path):
    eva = visitor.add_player("Eva")
    download = visitor.get(path).one("a[href^='/me/data.json']", "href")
    assert visitor.get(download).response.headers["Content-Type"] == "application/json"
    visitor.add_player("Jan")
    page = visitor.get(download)
    assert page.status == 409
    assert "Eva" in page.alert
    assert visitor.submit(page, "#change").one("#player", "data-tag") == eva.tag
