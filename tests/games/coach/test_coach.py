from functools import partial

import pytest

from games.display.coach.habits import Habits
from games.domain import new_games
from games.domain.players import naming
from games.domain.table import moves
from games.rules import strategy, thumb
from games.rules.opponents import Opponent
from games.rules.position import Position
from games.rules.review import Step
from games.rules.thumb import Rule
from tests.support.coaching import fields_of, holding, play_with, playing_by, position_on
from tests.support.rigging import greedy, play_out, secret_number, secret_where
from tests.support.visitors import HTMX, Visitor


def follow_hints(visitor):
    while visitor.page.all("[data-hint]"):
        verb, _, what = visitor.page.one("[data-hint]", "data-hint").partition(":")
        if verb == "accept":
            page = visitor.accept(what)
        else:
            page = visitor.roll(*what.split(",")) if what else visitor.roll()
        assert "cost nothing" in page.one("#verdict")


def marks(page):
    return [float(page.one("#review", f"data-{name}")) for name in ("par", "luck", "lost")]


@pytest.mark.slow
def test_following_the_hints_is_a_faultless_game_with_the_coachs_score(visitor):
    visitor.start(mode="practice")
    follow_hints(visitor)
    assert visitor.page.state[2] == sum(
        turn.points for turn in Opponent.COACH.play(bytes(visitor.game.secret))
    )
    page = visitor.get(f"{visitor.url}review/")
    par, _luck, lost = marks(page)
    assert par == 195.213491
    assert lost == 0
    assert page.one("h1") == "Review of practice"
    assert page.one(".headline") == "This was practice, with hints. No points were lost."
    assert not page.all(".stars")
    assert "No mistake in this game" in page.text


def test_the_hint_is_folded_away_and_a_poor_move_is_told_its_cost(visitor, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    assert visitor.start(mode="practice").one("details:not([open])[data-hint]", "data-hint") == "accept:pokr"
    assert "cost 10 points" in visitor.accept("cisla").one("#verdict")
    assert visitor.page.one("[data-hint]", "data-hint") == "hold:"


@pytest.mark.slow
def test_a_practice_game_is_never_entered_or_counted(visitor):
    visitor.start(mode="practice")
    assert not visitor.finish().all("#enter")
    assert visitor.enter().status == 422
    assert visitor.player.games_started == 0


def test_a_ranked_game_gives_no_hint_and_no_review_before_it_ends(visitor):
    visitor.start(mode="practice")
    pages = [visitor.start(), visitor.roll(mode="practice"), visitor.get(visitor.url, {"mode": "practice"})]
    review = visitor.get(f"{visitor.url}review/")
    pages.append(review)
    assert review.status == 404
    assert not any(page.all("[data-hint], #verdict, #review") for page in pages)


def test_the_verdict_on_the_last_move_stands_before_the_hint_and_apart_from_it(visitor, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    visitor.start(mode="practice")
    page = visitor.accept("cisla")
    assert page.all("#verdict, #hint", "id") == ["verdict", "hint"]
    assert page.one(".last-move [data-rule]", "data-rule") == "take_the_figure"


def test_a_loss_too_small_to_show_is_no_mistake_at_the_table_or_in_the_review(visitor, monkeypatch):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_where(has_a_close_call))
    visitor.start(mode="practice")
    game = visitor.game
    while game.rolls_left > 3 or game.accepted:
        moves.play(game, game.move, strategy.best_move(game.position))
    moves.play(game, game.move, holding(game.dice, 3, 3, 5))
    page = visitor.get(visitor.url)
    assert float(page.one("#verdict", "data-loss")) > 0
    assert "cost nothing" in page.one("#verdict")

    play_with(strategy.best_move, game)
    review = visitor.get(f"{visitor.url}review/")
    assert "No mistake in this game" in review.text
    assert not review.all(".loss")


def has_a_close_call(secret):
    """With three rolls left, the coach's dice are ones where 3 3 5 is a hair short of the best."""
    return sorted(Opponent.COACH.play(secret)[16].dice) in (
        [2, 2, 3, 3, 4, 5],
        [1, 2, 3, 3, 4, 5],
        [1, 2, 2, 3, 3, 5],
    )


@pytest.fixture
def careless_game(visitor, monkeypatch):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(0))
    visitor.start()
    return play_out(visitor.game)


def own_page(player):
    return Visitor().become(player).get("/me/")


@pytest.mark.slow
def test_the_coach_names_the_costliest_habit_and_sees_the_grade_go_up(db, monkeypatch):
    player = naming.new_player()
    drops_second_pairs = playing_by(lambda hand: thumb.choice(hand, broken=Rule.HOLD_TWO_PAIRS))
    for number, choose in enumerate([drops_second_pairs] * 2 + [strategy.best_move] * 2):
        monkeypatch.setattr(new_games, "new_secret", partial(secret_number, number))
        play_with(choose, moves.start(player, "Žofie")[0])
    page = own_page(player)
    assert page.one("#habits [data-rule]", "data-rule") == "hold_two_pairs"
    assert page.one("#habits", "data-grade") == "5"
    assert "going up" in page.one("#habits")
    drill = Visitor().become(player).get(page.one("#habits #put-right", "href"))
    assert thumb.rules_for(position_on(drill)) == (Rule.HOLD_TWO_PAIRS,)


def test_practice_games_tell_the_coach_nothing_of_habits(visitor):
    visitor.start(mode="practice")
    play_out(visitor.game)
    assert not own_page(visitor.player).all("#habits")


def test_a_habit_whose_cost_is_too_small_to_show_is_none():
    dice = (4, 4, 5, 1, 2, 3)
    slip = Step(Position(dice, 10), holding(dice))
    habits = Habits(None)
    habits.games = {0: [slip]}
    assert habits.costliest.points_a_game == round(slip.loss)
    habits = Habits(None)
    habits.games = {number: [] for number in range(round(slip.loss / 0.4))} | {0: [slip]}
    assert habits.costliest is None


def test_passing_up_a_figure_is_told_what_it_gave_up(visitor, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    visitor.start(mode="practice")
    page = visitor.roll(0, 1, 2, 3)
    assert "you give up 22 points now" in page.one(".last-move .reason")
    assert page.one("[data-advice]", "data-advice") == page.one("[data-best]", "data-move") == "accept:pokr"
    assert page.all("[data-move]", "data-move") == ["accept:pokr", "hold:0,1,2,3"]
    best, played = map(float, page.all("[data-move]", "data-worth"))
    assert best - played == pytest.approx(float(page.one("#verdict", "data-loss")), abs=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("headers", [HTMX, {}], ids=["htmx", "no scripts"])
def test_no_ranked_move_asks_the_solver(visitor, careless_game, monkeypatch, headers):
    """The game has a rival, and is played to its end."""
    visitor.start()
    monkeypatch.setattr(strategy, "perfect", None)
    monkeypatch.setattr(strategy, "best_choice", None)
    while visitor.game.is_open:
        game = visitor.game
        move = greedy(game.position)
        route = "accept" if game.position.offers else "roll"
        fields = {"move": game.move, **fields_of(move)}
        page = visitor.post(f"{visitor.url}{route}/", fields, headers=headers, follow=False)
        assert page.status == (200 if headers else 302)
