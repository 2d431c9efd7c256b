"""The first game teaches the rules, each when it matters and until it has been used."""

import pytest

from games.domain import new_games
from games.domain.players import naming
from games.domain.table import moves
from games.models import Game
from games.rules.dice import throw
from games.rules.figures import offers
from scores.domain import merging
from tests.support.queries import count_queries
from tests.support.rigging import play_out, played_game, secret_where
from tests.support.rooms import gathered
from tests.support.visitors import Visitor

TEACHING = "#aim, #prompt"


def has_no_figure_at_first(secret):
    """Whether or not its first die is held."""
    first = throw(secret, 1)
    later = [throw(secret, number) for number in range(2, 6)]
    return not any(map(offers, [first, *later, *((first[0], *dice[1:]) for dice in later)]))


@pytest.fixture
def no_figures(db, monkeypatch):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_where(has_no_figure_at_first))


def test_holding_is_taught_until_a_die_is_held_and_letting_go_once(visitor, no_figures):
    assert "three alike" in visitor.start().one("#aim")
    assert "want to hold" in visitor.roll().one(".pointer")
    assert "let them go" in visitor.roll(0).one("#prompt")
    assert not visitor.roll(0).all(".pointer, #prompt")
    assert not visitor.roll().all(".pointer, #prompt")


def test_what_a_figure_costs_is_told_when_the_first_falls_and_never_again(visitor, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    assert "costs no roll" in visitor.start().one("#prompt")
    assert "roll all six" in visitor.accept("pokr").one("#prompt")
    visitor.roll()
    assert not visitor.start(restart=1).all(TEACHING)
    assert not visitor.accept("pokr").all(TEACHING)


@pytest.mark.parametrize("dice", [(2, 3, 2, 6, 4, 3), (6, 6, 1, 2, 3, 4)])
def test_the_words_are_the_same_whatever_was_thrown(visitor, first_roll, dice):
    first_roll(1, 1, 2, 3, 4, 5)
    told = Visitor().start().all(TEACHING)
    first_roll(*dice)
    assert visitor.start().all(TEACHING) == told != []


def test_a_game_that_was_given_up_at_once_has_taught_nothing(visitor, no_figures):
    visitor.start()
    assert visitor.start(restart=1).all(".pointer")


@pytest.mark.parametrize("begin", ["play", "play_daily"])
@pytest.mark.parametrize("kind", ["friends", "class"])
def test_a_first_game_in_a_room_or_on_todays_dice_teaches_for_all_the_others(no_figures, kind, begin):
    owner, eva = gathered("Petr", "Eva", kind=kind)
    owner.next_round()
    assert getattr(eva, begin)().all(".pointer")
    play_out(eva.game)
    assert not eva.start("Eva").all(TEACHING)


def test_a_merge_with_a_newcomer_unlearns_nothing(visitor, no_figures):
    veteran = played_game().player
    newcomer = moves.start(naming.new_player(), "Eva")[0].player
    merging.merge(newcomer, veteran)
    assert not visitor.become(veteran).start(restart=1).all(TEACHING)


def test_learning_costs_a_move_no_query(visitor, no_figures):
    veteran = Visitor()
    veteran.start()
    Game.objects.update(untaught=0)
    visitor.start()
    assert count_queries(visitor.roll, 0) == count_queries(veteran.roll, 0)


def test_the_figures_are_one_tap_away_at_a_table_and_in_the_trainer(visitor):
    for page in (visitor.start(), visitor.get("/train/")):
        assert page.one("#show-figures", "popovertarget") == "figures"
        assert len(page.all("#figures dt")) == 10


def test_the_seal_of_a_game_under_way_is_on_the_page_about_fair_dice_for_its_player_alone(pokr):
    assert pokr.page.one("#game", "data-commitment") == pokr.game.commitment
    assert pokr.game.commitment not in pokr.page.text
    assert pokr.get("/fairness/").all("#seal code") == [pokr.game.commitment]
    assert not Visitor().get("/fairness/").all("#seal")


def test_a_roll_sends_only_what_it_changes(pokr):
    assert pokr.accept("pokr").all("#slip[hx-swap-oob] li b") == ["22"]
    assert pokr.roll().all("body > *", "id") == ["game"]
    assert pokr.roll(move=1).all("#slip[hx-swap-oob] li b") == ["22"]
