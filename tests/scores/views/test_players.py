from datetime import date, datetime

import pytest
from django.utils import timezone

from games.domain import new_games
from games.domain.players import naming
from games.domain.table import moves
from games.models import Deal, Game, Mode, Player
from scores.display import history
from scores.domain import entries, moderation
from scores.models import Action
from tests.support.histories import player_with, stats
from tests.support.rigging import entered, finished_game, play_out, played_game, secret_number
from tests.support.rooms import gathered, play_round
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


def test_a_players_page_sums_up_the_listed_games(visitor):
    owner = player_with(100, "Pavel")
    entered(151, owner.player)
    moderation.decide(Action.HIDE, [entered(300, owner.player).game], None, "test")
    unentered = finished_game(250, owner.player)
    owner.start("Never entered", restart=1)
    entered(200)
    page = visitor.get(owner.player.get_absolute_url())
    assert list(stats(page).values()) == ["151", "2nd", "2", "2", "1", "125.5"]
    assert not page.all("svg.chart")
    assert "Čísla Numbers 2 1.00" in page.all("tr")
    private = {owner.url, unentered.get_absolute_url()}
    assert not private & set(page.all("a", "href"))
    assert private <= set(owner.get("/me/").all("a", "href"))
    assert owner.get("/").one("h1 bdi") == "Never entered"


def all_pages(visitor, url):
    pages = [visitor.get(url)]
    while pages[-1].all("[rel=next]"):
        pages.append(visitor.get(pages[-1].one("[rel=next]", "href")))
    return pages


def listed_games(visitor, url):
    return [link for page in all_pages(visitor, url) for link in page.all("#games .game-link", "href")]


def urls(*games):
    return [game.get_absolute_url() for game in games]


def test_the_page_is_headed_by_the_current_name_and_says_what_a_game_was_played_as(visitor):
    old = finished_game(100, nickname="Eva")
    player = entered(90, old.player, "Kostkomil").player
    entries.enter(old)
    page = visitor.get(player.get_absolute_url())
    assert page.one("h1 bdi") == "Kostkomil"
    assert page.one("#player", "data-nickname") == "Kostkomil"
    assert page.one("#player", "data-tag") == player.tag
    assert page.all(".played-as") == ["played as Eva"]


def test_a_masked_current_name_is_nowhere_on_the_page(visitor):
    player = entered(100, nickname="Eva").player
    Player.objects.update(nickname="Rude", masked=True)
    page = visitor.get(player.get_absolute_url())
    assert page.one("#player", "data-nickname") == "***"
    assert "Rude" not in page.source


def test_history_and_chart_go_by_when_a_game_was_played(visitor):
    old = finished_game(100, ended_at=datetime.fromisoformat("2026-01-01T12:00Z"))
    middle = entered(150, old.player, ended_at=datetime.fromisoformat("2026-01-15T12:00Z")).game
    new = entered(200, old.player, ended_at=datetime.fromisoformat("2026-02-01T12:00Z")).game
    entries.enter(old)
    url = old.player.get_absolute_url()
    assert listed_games(visitor, url) == urls(new, middle, old)
    assert visitor.get(url).all("#scores text")[-2:] == ["1 Jan 2026", "1 Feb 2026"]


@pytest.mark.slow
def test_the_owner_reaches_every_game_and_a_stranger_only_the_listed_ones(visitor, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 2)
    player = naming.new_player()
    listed = [entered(100, player).game for _ in range(3)]
    unentered = [finished_game(100, player) for _ in range(3)]
    hidden = entered(300, player).game
    moderation.decide(Action.HIDE, [hidden], None, "test")
    others = [
        moves.start(player, "Pavel", mode, restart=True)[0] for mode in ("ranked", "ranked", "practice")
    ]
    url = player.get_absolute_url()
    visitor.become(player)
    assert listed_games(visitor, url) == urls(*listed, *unentered, hidden, *others)[::-1]
    assert listed_games(visitor, f"{url}?only=unentered") == urls(*unentered)[::-1]
    assert listed_games(Visitor(), url) == urls(*listed)[::-1]
    assert listed_games(Visitor(), f"{url}?only=unentered") == urls(*listed)[::-1]
    forms = [action for page in all_pages(visitor, url) for action in page.all("#games form", "action")]
    assert forms == [f"{game_url}enter/" for game_url in urls(*unentered)[::-1]]


def test_a_game_on_an_overdue_deal_is_listed_as_ended_and_counts_in_no_figure(visitor):
    player = naming.new_player()
    deal = Deal.objects.create(day=date(2026, 5, 1), secret=secret_number(1), closes_at=timezone.now())
    game = new_games.create(player, Mode.DAILY, deal)
    page = visitor.become(player).get("/me/")
    assert page.all("#games .details span") == ["today’s dice", "cut short"]
    assert page.one("#games .details a", "href") == "/daily/?date=2026-05-01"
    assert not page.all("#form")
    assert game.slug not in Visitor().get(player.get_absolute_url()).source


def test_form_is_the_last_ten_ranked_games_that_ended(visitor):
    player = finished_game(700).player
    entered(200, player)
    for _ in range(8):
        finished_game(101, player)
    for mode in ("ranked", "ranked", "practice", "practice"):  # One ranked game is given up with no points.
        moves.start(player, "Pavel", mode, restart=True)
    czech = Visitor("cs").become(player)
    assert czech.get("/me/").one("#form", "data-average") == "100.8000"
    assert not visitor.get(player.get_absolute_url()).all("#form")


def test_no_other_games_push_out_the_reminder_of_one_to_enter():
    game = finished_game(150)
    finished_game(120, game.player)
    for mode in ("practice", "ranked") * 6:
        moves.start(game.player, "Pavel", mode, restart=True)
    assert history.game_to_enter(game.player) == game


@pytest.mark.slow
def test_the_review_offers_enter_to_the_owner_until_the_game_is_entered(visitor):
    game = played_game()
    url = f"{game.get_absolute_url()}review/"
    assert not visitor.get(url).all("#enter")
    action = visitor.become(game.player).get(url).one("form:has(#enter)", "action")
    assert visitor.post(action).rows == [(1, "Žofie", game.score)]
    assert not visitor.get(url).all("#enter")


def test_a_game_with_no_roll_left_says_that_its_last_figure_waits(visitor):
    game, _ = moves.start(naming.new_player(), "Eva")
    Game.objects.update(rolls_left=0)
    assert "(the last figure is waiting)" in visitor.become(game.player).get("/me/").text


def test_a_name_can_be_reported_from_its_players_page():
    owner = player_with(100, "Rude")
    visitor = Visitor()
    link = visitor.get(owner.player.get_absolute_url()).one("a[href$='/report/']", "href")
    assert "have your report" in visitor.post(link, {"ground": "name"}).text
    assert not owner.get("/me/").all("a[href$='/report/']")


@pytest.mark.slow
def test_only_the_player_sees_what_their_mistakes_cost(visitor):
    game = played_game()
    lost = float(visitor.get(f"{game.get_absolute_url()}review/").one("#review", "data-lost"))
    for _ in range(2):
        assert not visitor.become(game.player).get("/me/").all("#lost")
        play_out(moves.start(game.player, "Žofie")[0])
    page = visitor.get("/me/")
    assert int(page.one("#lost .unseen li")) == pytest.approx(lost, abs=0.501)
    assert page.all("#habits")
    entries.enter(game)
    assert not Visitor().get(game.player.get_absolute_url()).all("#lost, #habits")


def test_ones_own_best_is_the_tables_though_it_was_never_entered(visitor):
    page = visitor.become(finished_game(126).player).get("/me/")
    assert page.all(".stats dd") == ["1", "126"]
    assert page.all("main .primary", "id") == ["again"]
    assert not page.all(".chart")
    assert "–" not in page.one("main")


def test_ones_own_page_counts_every_game_and_says_which_of_them_rank():
    eva, _petr = gathered("Eva", "Petr")
    for points in (90, 140):
        play_round(eva, {eva: points})
    page = eva.get("/me/")
    assert stats(page) == {"Games": "2", "Best in a room": "140"}
    assert page.one("#kinds") == "In rooms: 2 Only ranked games can enter the leaderboard."

    finished_game(150, eva.player)
    eva.start("Eva", mode="practice")
    page = eva.get("/me/")
    assert page.all(".stats dd") == ["4", "150"]
    assert page.all("#kinds span") == ["Ranked games: 1", "In rooms: 2", "Practice: 1"]
    assert page.all("main .primary", "href") == [eva.url]


def test_a_site_where_only_rooms_have_played_does_not_say_that_nobody_has(visitor):
    eva, _petr = gathered("Eva", "Petr")
    play_round(eva, {eva: 90})
    assert "Rooms and today’s dice keep their own results" in visitor.get("/scores/").one(".empty")
    assert not visitor.get(eva.player.get_absolute_url()).all(".stats, #games, #statistics")


def test_a_game_of_no_points_is_not_worth_a_reminder():
    assert history.game_to_enter(finished_game(0).player) is None


def test_a_banned_players_own_page_does_not_say_that_their_games_are_on_the_leaderboard(visitor):
    player = entered(100).player
    assert visitor.become(player).get("/me/").one("#games .details span") == "entered"
    moderation.decide(Action.BAN, [player], None, "test")
    assert visitor.get("/me/").one("#games .details span") == "off the leaderboard"
