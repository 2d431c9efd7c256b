"""Whoever is raced learns of it on their home page."""

import json

import pytest

from games.domain.table import moves
from games.models import Game
from scores.domain import moderation
from scores.models import Action
from tests.support.rigging import entered, finished_game, play_out
from tests.support.rooms import (
    Guest,
    later,
)
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def eva():
    """She has a game of 150 points for others to race."""
    guest = Guest("Eva")
    guest.start("Eva")
    end_with(guest, 150)
    return guest


def end_with(guest, points):
    Game.objects.filter(pk=guest.game.pk).update(score=points, rolls_left=0)
    moves.give_up(guest.game)


def race(rival, points, racer=None, **fields):
    racer = racer or Guest("Jan")
    racer.start(racer.nickname, rival=rival.game.slug, **fields)
    end_with(racer, points)
    return racer


def news(guest):
    home = guest.get("/")
    return list(
        zip(home.all("[data-race]", "data-race"), home.all("[data-race]", "data-outcome"), strict=True)
    )


@pytest.mark.parametrize(("points", "outcome"), [(149, "won"), (150, "drawn"), (151, "lost")])
def test_the_home_page_has_who_both_scores_and_the_way_back_for_seven_days(eva, points, outcome):
    assert "Eva will see" in Guest().get(eva.url).text
    jan = race(eva, points)
    assert news(eva) == [(jan.game.slug, outcome)]
    assert eva.get("/").one("[data-race]") == f"Jan {points}, you 150 Race back"
    assert eva.get(jan.url).one("[name=rival]", "value") == jan.game.slug
    with later(days=7, seconds=1):
        assert news(eva) == []


@pytest.mark.slow
def test_it_has_the_latest_five_racers_one_line_each(eva):
    racers = [race(eva, 100, Guest(name)) for name in "ABCDEF"]
    race(eva, 200, racers[0])
    assert [slug for slug, _outcome in news(eva)] == [racers[at].game.slug for at in (0, 5, 4, 3, 2)]


def test_dismissing_leaves_a_race_that_ended_since_the_page_was_drawn(eva):
    race(eva, 100)
    home = eva.get("/")
    ida = race(eva, 200, Guest("Ida"))
    eva.submit(home, "#races form")
    assert news(eva) == [(ida.game.slug, "lost")]


def test_only_a_finished_ranked_game_raced_from_its_first_roll_is_news(eva):
    race(eva, 100, mode="practice")
    Guest().start("Běžící", rival=eva.game.slug)
    late = Guest("Pozdní")
    late.start("Pozdní")
    late.roll()
    race(eva, 100, late)
    assert news(eva) == []


@pytest.mark.parametrize(
    ("action", "shown"), [(Action.BAN, []), (Action.HIDE, []), (Action.MASK, ["*** 100, you 150 Race back"])]
)
def test_moderation_reaches_the_news(eva, action, shown):
    moderation.decide(action, [race(eva, 100).game], None, "No.")
    assert eva.get("/").all("[data-race]") == shown


def test_the_winner_of_a_race_sees_both_scores_and_no_cheer_for_the_losers(eva):
    page = eva.get(race(eva, 149).url)
    assert page.one("#result .total") == "150 : 149"
    assert not page.all(".triumph")


def test_the_download_has_the_races(eva):
    jan = race(eva, 100)
    (listed,) = json.loads(eva.get("/me/data.json").source)["player"]["races"]
    assert (listed["game"], listed["against"]) == (jan.game.slug, eva.game.slug)


def test_the_winner_sees_no_cheer_even_for_a_losers_game_that_tops_its_board(eva):
    Game.objects.update(score=300)
    for _ in range(5):
        entered(100)
    jan = race(eva, 250)
    jan.enter()
    assert Guest().get(jan.url).one("#news") == "The race is over."
    assert not eva.get(jan.url).all(".triumph")
    assert not jan.get(jan.url).all(".triumph")


def test_every_form_that_starts_a_race_from_its_first_roll_says_who_will_see_it(eva):
    jan = Guest("Jan")
    assert jan.start(" ", rival=eva.game.slug).one("#rival-is-told")
    assert "Eva will see" in jan.start("Jan", rival=eva.game.slug).one("#give-up #rival-is-told")
    assert jan.get(eva.url).one("#rival-is-told").startswith("If you start afresh, Eva will see")
    assert not jan.start("Jan", rival=eva.game.slug, mode="practice").all("#rival-is-told")
    assert not eva.start("Eva").all("#rival-is-told")


def test_race_back_goes_once_the_player_has_raced_back(visitor):
    evas = finished_game(60, nickname="Eva")
    visitor.start(rival=evas.slug)
    race = play_out(visitor.game)
    eva = Visitor().become(evas.player)
    eva.start("Eva", rival=race.slug)
    assert eva.get("/").all("[data-race] u") == ["Race back"]
    play_out(eva.game)
    home = eva.get("/")
    assert home.all("[data-race]", "data-race") == [race.slug]
    assert not home.all("[data-race] u")
