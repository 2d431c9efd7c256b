import pytest

from games.domain.players import naming
from games.domain.table import moves
from games.models import Game, Player
from tests.support.rigging import entered, finished_game


def test_a_game_starts_with_its_first_roll(pokr):
    assert pokr.page.state == ("playing", 19, 0)
    assert pokr.page.dice == (3, 3, 3, 3, 5, 5)
    assert pokr.page.offers == {"pokr": 22, "dva_plus_tri": 19, "cisla": 12}
    assert pokr.page.one("[name=figure]") == "Pokr (22) Poker"


def test_start_with_an_open_game_leads_back_to_it(pokr):
    url = pokr.url
    assert "under way" in pokr.start("Another").text
    assert pokr.url == url
    assert Game.objects.count() == 1
    assert url in pokr.get("/").all("main a", "href")


def test_the_form_that_abandons_a_game_abandons_one_even_if_sent_twice(pokr):
    fields = {"restart": 1, "replacing": pokr.page.one("[name=replacing]", "value")}
    old = pokr.url
    pokr.start(**fields)
    new = pokr.url
    pokr.start(**fields)
    assert pokr.url == new
    assert pokr.get(old).state[0] == "abandoned"
    assert pokr.player.games_started == 2
    assert pokr.player.games_abandoned == 1


def test_a_tab_of_an_abandoned_game_cannot_play_on_with_its_secret_known(pokr):
    url = pokr.url
    pokr.start(restart=1)
    assert pokr.post(f"{url}roll/", {"move": 1}).status == 409
    assert pokr.post(f"{url}roll/", {"move": 2}).status == 422


@pytest.mark.parametrize("fields", [{"mode": "easy"}, {"restart": "yes"}, {"nickname": ["a", "b"]}])
def test_a_malformed_start_creates_nothing(visitor, fields):
    assert visitor.start(**fields).status == 422
    assert Player.objects.count() == 0


def test_a_name_typed_while_a_game_is_open_can_become_someone_else(pokr):
    first = pokr.player
    page = pokr.start("Jan")
    assert "Jan" in page.one("#typed-name [role=status]")
    pokr.submit(page, "#typed-name", who="other")
    assert pokr.player.games.get().nickname == "Jan"
    assert first.games.get().is_open


def test_a_name_typed_while_a_game_is_open_renames_only_on_request(pokr):
    page = pokr.start("Kostkomil")
    assert pokr.player.nickname == "Žofie"
    pokr.submit(page, "#typed-name", who="rename")
    assert pokr.player.nickname == "Kostkomil"
    assert Game.objects.get().nickname == "Žofie"


def test_the_home_page_renames_by_starting_a_game(pokr):
    pokr.submit(pokr.get("/"), "#start", nickname="Kostkomil", mode="practice")
    assert Player.objects.get().nickname == "Kostkomil"


def test_the_home_page_adds_one_player_for_someone_else_even_if_sent_twice(pokr):
    home = pokr.get("/")
    for _time in range(2):
        pokr.submit(home, "#start", nickname="Jan", who="other")
    assert sorted(Game.objects.values_list("player__nickname", flat=True)) == ["Jan", "Žofie"]


def test_someone_else_who_has_typed_no_name_is_asked_for_it(pokr):
    page = pokr.submit(pokr.get("/"), "#start", who="other")
    assert page.response.request["PATH_INFO"] == "/me/switch/"


def test_typing_the_name_of_another_player_of_the_browser_changes_to_them(pokr):
    first = pokr.player
    pokr.add_player("Jan")
    pokr.submit(pokr.get("/"), "#start", nickname="Žofie")
    assert pokr.player == first


def test_an_old_home_page_starts_a_game_for_the_player_whom_it_showed(visitor):
    eva = visitor.add_player("Eva")
    evas_page = visitor.get("/")
    jan = visitor.add_player("Jan")
    visitor.submit(evas_page, "#start")
    assert Game.objects.get().player == eva
    assert Player.objects.get(pk=jan.pk).nickname == "Jan"


def test_the_page_of_a_player_who_has_left_does_not_rename_the_next(visitor):
    visitor.add_player("Jan")
    eva = visitor.add_player("Eva")
    evas_page = visitor.get("/")
    visitor.sign_out(eva)
    assert visitor.submit(evas_page, "#start").status == 409
    assert visitor.player.nickname == "Jan"


@pytest.mark.parametrize("form", ["#start", "form:has(#again)"])
def test_an_old_page_does_not_bring_an_old_name_back(visitor, form):
    game, _is_new = moves.start(naming.new_player(), "Eva")
    moves.give_up(game)
    old_page = visitor.become(game.player).get("/" if form == "#start" else game.get_absolute_url())
    visitor.post("/me/name/", {"nickname": "Kostkomil"})
    visitor.submit(old_page, form)
    assert Game.objects.get(status="playing").nickname == "Kostkomil"


def test_entering_an_old_game_does_not_bring_its_name_back(visitor):
    old = finished_game(100, nickname="Eva")
    entered(200, old.player, "Kostkomil")
    board = visitor.become(old.player).post(f"{old.get_absolute_url()}enter/")
    visitor.submit(board, "form:has(#again)")
    assert Game.objects.get(status="playing").nickname == "Kostkomil"


def test_typing_over_the_name_is_said_to_rename_before_and_after(visitor):
    visitor.start("Eva")
    moves.give_up(visitor.game)
    home = visitor.get("/")
    assert "Another name renames Eva" in home.text
    table = visitor.submit(home, "#start", nickname="Honzík")
    assert "Eva is now called Honzík" in table.one("[role=status]")
