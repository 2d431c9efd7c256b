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


def test_a_game_that_starts_under_another_name_renames_the_player_and_says_so(visitor):
    visitor.add_player("Eva")
    assert "Eva is now called Honzík" in visitor.start("Honzík").one("[role=status]")
    assert Player.objects.get().nickname == "Honzík"


@pytest.mark.parametrize("url", ["/", "/daily/", "/rooms/", "/class/"])
def test_a_known_player_is_not_asked_for_a_name_and_can_change_it_in_one_press(visitor, url):
    assert visitor.get(url).all("main #nickname")
    visitor.add_player("Eva")
    page = visitor.get(url)
    assert not page.all("main #nickname")
    back = visitor.submit(visitor.get(page.one("#change-name", "href")), "main form", nickname="Evička")
    assert back.response.request["PATH_INFO"] == url
    assert "Evička" in back.all("main bdi")


def test_someone_else_gives_their_name_and_comes_back_to_the_race(pokr):
    shared = entered(100).game.get_absolute_url()
    moves.give_up(pokr.game)
    asking = pokr.get(pokr.get(shared).one("#someone-else", "href"))
    back = pokr.submit(asking, "main form:has(#nickname)", nickname="Jan")
    assert pokr.submit(back, "#start").all("h1, #pace bdi") == ["Jan", "Pavel"]


def test_a_player_whose_name_is_masked_is_asked_for_a_new_one(visitor):
    Player.objects.filter(pk=visitor.add_player("Eva").pk).update(masked=True)
    assert visitor.get("/").one("#nickname", "value") in ("", None)
    assert visitor.submit(visitor.get("/"), "#start", nickname="Jana").one("h1") == "Jana"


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


def test_a_table_shows_and_acts_for_its_own_player_whoever_is_current(visitor):
    visitor.start("Eva", opponent="sixes")
    eva = visitor.player
    visitor.add_player("Jan")
    table = visitor.get(visitor.url)
    assert table.one("h1") == "Eva"
    assert "Jan" not in table.text
    visitor.submit(table, "#give-up form")
    assert list(Game.objects.order_by("pk").values_list("player", "status")) == [
        (eva.pk, "abandoned"),
        (eva.pk, "playing"),
    ]
    visitor.add_player("Ota")
    assert visitor.get(visitor.url).one("form:has(#again) [name=playing_as]", "value") == eva.tag
