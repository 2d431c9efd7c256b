"""Racing an ended game: a friend's, or one's own best."""

import pytest

from games.domain.players import naming
from games.domain.table import moves
from games.models import Game, Player
from games.rules import strategy
from tests.support.queries import count_queries
from tests.support.rigging import finished_game, play_out
from tests.support.rooms import gathered
from tests.support.visitors import HTMX, Visitor


@pytest.fixture
def evas(db):
    """Eva's game: 10 points in roll 1, 20 in roll 2 and 30 in roll 20."""
    game = finished_game(60, nickname="Eva")
    Game.objects.filter(pk=game.pk).update(slip=[[1, "cisla", 10], [2, "pokr", 20], [20, "general", 30]])
    return game


def pace(page):
    return page.one("#pace", "data-score")


def end_on(visitor, points):
    play_out(visitor.game)
    Game.objects.filter(pk=visitor.game.pk).update(score=points)
    return visitor.get(visitor.url)


@pytest.mark.parametrize("mode", ["ranked", "practice"])
def test_the_pace_is_the_score_before_this_roll_and_through_it_after_a_figure(
    visitor, evas, first_roll, mode
):
    first_roll(3, 3, 3, 3, 5, 5)
    assert pace(visitor.start(rival=evas.slug, mode=mode)) == "0"
    assert pace(visitor.accept("pokr")) == "10"
    assert pace(visitor.roll()) == "10"
    assert pace(visitor.roll()) == "30"


def test_a_first_game_has_no_rival(visitor):
    assert pace(visitor.start()) is None


def test_by_default_the_rival_is_the_players_best_ranked_game(visitor):
    player = naming.new_player()
    _poor, best, hidden, practice = (finished_game(points, player) for points in (100, 200, 300, 400))
    Game.objects.filter(pk=hidden.pk).update(hidden=True)
    Game.objects.filter(pk=practice.pk).update(mode="practice")
    visitor.become(player).start()
    assert visitor.game.rival == best
    assert pace(visitor.roll()) == "200"


@pytest.mark.parametrize(
    ("points", "outcome"), [(72, "You win by 12 points!"), (59, "Eva wins by 1 point."), (60, "It’s a draw.")]
)
def test_the_end_says_who_won(visitor, evas, points, outcome):
    visitor.start(rival=evas.slug)
    page = end_on(visitor, points)
    assert page.one("#outcome") == outcome
    assert pace(page) == "60"


def test_sharing_back_is_the_rematch(visitor, evas):
    visitor.start(rival=evas.slug)
    assert end_on(visitor, 72).one("#share", "data-text").endswith("Eva has 60. A rematch?")
    eva = Visitor().become(evas.player)
    answer = eva.get(visitor.url)
    assert answer.one("#outcome") == "Žofie wins by 12 points."
    assert answer.one("#challenge .primary") == "Play the rematch"
    eva.submit(answer, "#challenge form")
    assert evas.player.games.get(status="playing").rival == visitor.game


def hide(game):
    Game.objects.filter(pk=game.pk).update(hidden=True)


def ban(game):
    Player.objects.filter(pk=game.player_id).update(banned=True)


def delete(game):
    game.player.delete()


@pytest.mark.parametrize("remove", [hide, ban, delete])
def test_a_rival_that_is_removed_in_mid_game_goes_quietly(visitor, evas, remove):
    visitor.start(rival=evas.slug)
    remove(evas)
    page = visitor.roll()
    assert page.status == 200
    assert page.alert is None
    assert pace(page) is None
    assert "Eva" not in end_on(visitor, 72).text


@pytest.mark.parametrize("remove", [hide, ban, delete])
def test_a_rival_that_may_not_be_seen_is_refused_and_one_can_play_without_it(visitor, evas, remove):
    remove(evas)
    refused = visitor.start(rival=evas.slug)
    assert refused.status == 404
    assert "cannot be raced" in refused.alert
    assert not Player.objects.filter(nickname="Žofie").exists()
    table = visitor.submit(refused, "#start")
    assert table.one("h1") == "Žofie"
    assert pace(table) is None


@pytest.mark.parametrize("slug", ["nosuchgame", "\0", "x" * 5000])
def test_an_unknown_rival_is_refused(visitor, slug):
    assert visitor.start(rival=slug).status == 404


def test_a_running_game_cannot_be_raced_even_by_its_player(visitor):
    visitor.start()
    assert visitor.start(mode="practice", rival=visitor.game.slug).status == 404


def test_a_refused_nickname_keeps_the_rival(visitor, evas):
    refused = visitor.start(" ", rival=evas.slug)
    assert pace(visitor.submit(refused, "#start", nickname="Žofie")) == "0"


def test_a_game_under_way_takes_the_rival_on(visitor, evas):
    visitor.start()
    visitor.roll()
    table = visitor.submit(visitor.get(evas.get_absolute_url()), "#challenge form")
    assert table.state == ("playing", 18, 0)
    assert pace(table) == "10"


def test_a_game_under_way_can_make_way_for_the_race(visitor, evas):
    visitor.start()
    table = visitor.submit(visitor.get(evas.get_absolute_url()), "#challenge form", restart=1)
    assert visitor.game.status == "abandoned"
    assert pace(table) == "0"


@pytest.mark.slow
def test_a_sealed_rival_is_shown_only_to_those_who_may_see_it(visitor):
    eva, petr = gathered("Eva", "Petr")
    eva.next_round()
    sealed = eva.finish_quickly()
    assert petr.start("Petr", rival=sealed.slug).status == 404
    petr.finish_quickly()
    petr.start("Petr", rival=sealed.slug)
    assert "Eva" not in end_on(petr, 72).one("#share", "data-text")
    assert pace(petr.get(petr.url)) == str(sealed.score)
    assert "Eva" not in visitor.get(petr.url).text


def test_racing_ones_own_best_costs_a_move_one_query(visitor, evas):
    eva = Visitor().become(evas.player)
    eva.start("Eva")
    visitor.start()
    assert count_queries(eva.roll) == count_queries(visitor.roll) + 1


@pytest.mark.slow
def test_the_coachs_line_comes_after_the_last_move_and_not_with_it(visitor, monkeypatch):
    visitor.start()
    with monkeypatch.context() as patch:
        patch.setattr("games.templatetags.coach.review", None)
        patch.setattr(strategy, "best_move", None)
        assert not visitor.finish().all("#summary, .stars")
    assert visitor.get(visitor.page.one("#coachs-line [hx-get]", "hx-get"), headers=HTMX).one("#summary")
    assert visitor.get(visitor.url).one("#coachs-line #summary")


def test_an_abandoned_race_has_no_winner(visitor, evas):
    visitor.start(rival=evas.slug)
    moves.give_up(visitor.game)
    assert visitor.get(visitor.url).one("#outcome") is None


@pytest.mark.parametrize(
    ("mode", "outcome"), [("ranked", "That beats your best by 50 points."), ("practice", None)]
)
def test_only_a_game_without_hints_beats_ones_best(visitor, mode, outcome):
    visitor.become(finished_game(100).player).start(mode=mode)
    assert end_on(visitor, 150).one("#outcome") == outcome
