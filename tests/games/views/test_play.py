import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from games.domain import moves
from games.models import AcceptedFigure, Browser, Game, Player, Roll
from games.rules import strategy
from games.web import cookies
from tests.support.rigging import secret_ending
from tests.support.visitors import HTMX, Visitor


@pytest.fixture
def pokr(visitor, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    visitor.start()
    return visitor


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Game, Roll, AcceptedFigure)]


def test_a_game_starts_with_its_first_roll(pokr):
    assert pokr.page.state == ("playing", 19, 0)
    assert pokr.page.dice == (3, 3, 3, 3, 5, 5)
    assert pokr.page.offers == {"pokr": 22, "dva_plus_tri": 19, "cisla": 12}
    assert pokr.page.one("[name=figure]") == "Pokr (22) Poker"


def test_ticks_stay_from_roll_to_roll_until_a_figure_is_accepted(pokr):
    page = pokr.roll(0, 1, 2)
    assert (page.dice[:3], page.ticked) == ((3, 3, 3), [0, 1, 2])
    assert pokr.get(pokr.url).ticked == [0, 1, 2]
    page = pokr.accept("cisla")
    assert (page.ticked, page.offers, len(page.all("[name=hold][disabled]"))) == ([], {}, 6)
    assert page.one(".slip li").startswith("Čísla")


def test_htmx_gets_the_panels_and_anyone_else_a_redirect(pokr):
    assert "<html" not in pokr.roll().source
    response = pokr.client.post(f"{pokr.url}roll/", {"move": pokr.page.move})
    assert (response.status_code, response.url) == (302, pokr.url)


def test_going_back_gives_a_whole_page_that_no_cache_keeps(pokr):
    page = pokr.get(pokr.url, headers={**HTMX, "HX-History-Restore-Request": "true"})
    assert "<html" in page.source
    assert "no-store" in page.response["Cache-Control"]
    assert "HX-Request" in page.response["Vary"]


@pytest.mark.parametrize(("route", "fields"), [("roll", {"hold": [4, 0]}), ("accept", {"figure": "pokr"})])
def test_an_exact_repeat_shows_the_current_state_and_no_error(pokr, route, fields):
    first = pokr.move(route, **fields)
    before = stored()
    again = pokr.move(route, **fields, move=1)
    assert (again.status, again.alert, again.state, stored()) == (200, None, first.state, before)


@pytest.mark.parametrize("move", [0, 1, 3, 999])
def test_another_move_on_an_outdated_state_catches_up_and_spends_nothing(pokr, move):
    current, before = pokr.roll(0), stored()
    page = pokr.roll(1, move=move)
    assert (page.status, page.dice, page.ticked, stored()) == (409, current.dice, [0], before)
    assert "moved on" in page.alert


@pytest.mark.parametrize(
    ("route", "fields", "cause"),
    [
        ("roll", {"hold": range(6)}, "all six"),
        ("roll", {"hold": [6]}, "from 0 to 5"),
        ("roll", {"hold": [-1]}, "from 0 to 5"),
        ("roll", {"hold": ["٣"]}, "from 0 to 5"),
        ("roll", {"hold": [1, 1]}, "once"),
        ("roll", {"move": ""}, "“move”"),
        ("roll", {"move": "²"}, "“move”"),
        ("roll", {"move": "9" * 5000}, "“move”"),
        ("roll", {"move": [1, 1]}, "more than once"),
        ("accept", {"figure": "general"}, "do not form"),
        ("accept", {"figure": "yahtzee"}, "no such figure"),
        ("accept", {}, "no such figure"),
    ],
)
def test_a_bad_move_is_refused_by_its_cause(pokr, route, fields, cause):
    before = stored()
    page = pokr.move(route, **fields)
    assert (page.status, stored()) == (422, before)
    assert cause in page.alert


def test_a_refused_roll_keeps_the_ticks(pokr):
    assert pokr.roll(*range(6)).ticked == [0, 1, 2, 3, 4, 5]


def test_after_a_figure_nothing_can_be_held_or_accepted(pokr):
    pokr.accept("pokr")
    assert "Nothing can be held" in pokr.roll(0).alert
    assert "already taken" in pokr.accept("cisla").alert


def test_dice_and_points_sent_by_the_browser_count_for_nothing(pokr):
    assert pokr.accept("cisla", points=720, dice="666666", score=700).state == ("playing", 19, 12)


def test_a_move_is_judged_by_whose_game_then_malformed_then_outdated_then_the_rules(pokr):
    pokr.roll()
    assert Visitor().post(f"{pokr.url}roll/", {"hold": 9}).status == 404
    assert pokr.roll(9, move=1).status == 422
    assert pokr.roll(*range(6), move=1).status == 409


@pytest.mark.parametrize("route", ["", "record.json", "review/", "replay/", "roll/", "accept/", "enter/"])
def test_a_running_game_is_its_players_alone(pokr, route):
    other = Visitor()
    other.start()
    before = stored()
    send = other.post if route in ("roll/", "accept/", "enter/") else other.get
    assert (send(pokr.url + route, {"move": 1, "figure": "pokr"}).status, stored()) == (404, before)


@pytest.mark.parametrize("route", ["roll/", "accept/", "enter/"])
def test_no_get_makes_a_move(pokr, route):
    before, page = stored(), pokr.get(pokr.url + route, {"move": 1, "figure": "pokr"})
    assert (page.status, stored()) == (405, before)
    assert pokr.url in page.all("main a", "href")


def test_a_last_roll_without_a_figure_finishes_the_game(visitor, monkeypatch):
    monkeypatch.setattr(moves, "new_secret", lambda: secret_ending(with_offer=False))
    visitor.start()
    assert visitor.roll_out().state == ("finished", 0, 0)
    assert "has ended" in visitor.roll().alert


@pytest.mark.parametrize("ending", ["accept", "enter", "restart"])
def test_a_last_figure_is_accepted_or_passed_up_and_the_game_is_never_abandoned(visitor, monkeypatch, ending):
    monkeypatch.setattr(moves, "new_secret", lambda: secret_ending(with_offer=True))
    visitor.start()
    page, url = visitor.roll_out(), visitor.url
    assert page.state == ("playing", 0, 0)
    assert "last figure" in page.text
    assert "No roll is left" in visitor.roll().alert
    {"accept": visitor.finish, "enter": visitor.enter, "restart": lambda: visitor.start(restart=1)}[ending]()
    assert visitor.get(url).state == ("finished", 0, max(page.offers.values()) if ending == "accept" else 0)
    assert visitor.player.games_abandoned == 0


def test_start_with_an_open_game_leads_back_to_it(pokr):
    url = pokr.url
    assert "under way" in pokr.start("Another").text
    assert (pokr.url, Game.objects.count()) == (url, 1)
    assert url in pokr.get("/").all("main a", "href")


def test_the_form_that_abandons_a_game_abandons_one_even_if_sent_twice(pokr):
    fields = {"restart": 1, "replacing": pokr.page.one("[name=replacing]", "value")}
    old = pokr.url
    pokr.start(**fields)
    new = pokr.url
    pokr.start(**fields)
    assert (pokr.url, pokr.get(old).state[0]) == (new, "abandoned")
    assert (pokr.player.games_started, pokr.player.games_abandoned) == (2, 1)


def test_a_tab_of_an_abandoned_game_cannot_play_on_with_its_secret_known(pokr):
    url = pokr.url
    pokr.start(restart=1)
    assert [pokr.post(f"{url}roll/", {"move": move}).status for move in (1, 2)] == [409, 422]


@pytest.mark.parametrize("fields", [{"mode": "easy"}, {"restart": "yes"}, {"nickname": ["a", "b"]}])
def test_a_malformed_start_creates_nothing(visitor, fields):
    assert (visitor.start(**fields).status, Player.objects.count()) == (422, 0)


def test_a_visitor_who_only_reads_creates_no_row(visitor):
    for url in ("/", "/scores/", "/rules/", "/me/", "/privacy/"):
        assert visitor.get(url).status == 200
    assert not Player.objects.exists()


def test_the_cookie_is_long_lived_renewed_and_stored_only_as_a_hash(pokr):
    cookie = pokr.roll().response.cookies[cookies.COOKIE]
    assert (cookie["httponly"], cookie["max-age"], len(cookie.value)) == (True, 400 * 24 * 3600, 32)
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


@pytest.mark.parametrize("mode", ["ranked", "practice"])
def test_a_move_takes_at_most_four_statements(visitor, first_roll, mode):
    first_roll(3, 3, 3, 3, 5, 5)
    visitor.start(mode=mode)
    counts = []
    for move in (lambda: visitor.accept("pokr"), visitor.roll):
        with CaptureQueriesContext(connection) as queries:
            move()
        counts.append(sum("SAVEPOINT" not in query["sql"] for query in queries))
    plain = 2 if connection.vendor == "postgresql" else 3  # There one statement does both writes.
    assert counts == [plain, plain + (mode == "practice")]


def test_the_solver_is_never_on_a_ranked_games_path(visitor, monkeypatch):
    monkeypatch.setattr(strategy, "perfect", lambda: pytest.fail("The solver was asked."))
    visitor.start()
    visitor.finish()
    assert visitor.enter().rows


@pytest.mark.parametrize(
    "breach",
    [
        lambda game: Roll.objects.create(game=game, number=1, dice=game.dice),
        lambda game: Roll.objects.create(game=game, number=0, dice=game.dice),
        lambda game: Roll.objects.create(game=game, number=21, dice=game.dice),
        lambda game: Roll.objects.create(game=game, number=2, dice=(1, 2, 3, 7, 5, 6)),
        lambda game: Roll.objects.create(game=game, number=2, dice=(1, 2, 3, 4, 5)),
        lambda game: Game.objects.update(dice=(1, 2, 3, 4, 5, 0)),
        lambda game: Game.objects.update(status="finished"),
        lambda game: game.player.games.create(secret=b"", dice=game.dice),
        lambda game: AcceptedFigure.objects.create(roll=game.rolls.get(), figure="cisla", points=12),
    ],
)
def test_the_database_guards_the_invariants(pokr, breach):
    pokr.accept("pokr")
    with pytest.raises(IntegrityError), transaction.atomic():
        breach(pokr.game)
