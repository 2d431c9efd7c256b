from decimal import Decimal
from functools import partial

import pytest
from django.template.loader import render_to_string
from selectolax.lexbor import LexborHTMLParser

from games.display.coach.habits import Habits
from games.domain import new_games
from games.domain.players import naming
from games.domain.table import moves
from games.rules import strategy, thumb
from games.rules.coach import coach_turns
from games.rules.position import Position
from games.rules.review import Step
from games.rules.thumb import Rule
from tests.support.coaching import fields_of, holding, play_with, playing_by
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
    assert visitor.page.state[2] == sum(turn.points for turn in coach_turns(bytes(visitor.game.secret)))
    page = visitor.get(f"{visitor.url}review/")
    par, _luck, lost = marks(page)
    assert par == 195.213491
    assert lost == 0
    assert "A faultless game" in page.text


def test_the_hint_is_folded_away_and_a_poor_move_is_told_its_cost(visitor, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    assert visitor.start(mode="practice").one("details:not([open])[data-hint]", "data-hint") == "accept:pokr"
    assert "cost 10.00 points" in visitor.accept("cisla").one("#verdict")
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


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_reviews_rounded_figures_add_up(visitor, monkeypatch, seed):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(seed))
    visitor.start()
    score = visitor.finish().state[2]
    page = Visitor("cs").get(f"{visitor.url}review/")
    par, luck, lost = marks(page)
    assert par + luck - lost == pytest.approx(score, abs=1e-5)

    def numbers(selector):
        return [Decimal(text.replace(",", ".").replace("−", "")) for text in page.all(selector)]

    par, luck_size, shown_lost, total = numbers(".sum b")
    assert par + luck_size.copy_sign(Decimal(luck)) - shown_lost == score
    assert total == score
    assert sum(numbers("details .loss")) == shown_lost
    assert shown_lost == round(Decimal(lost), 2)
    assert numbers("section .loss") == sorted(numbers("details .loss"), reverse=True)[:3]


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
    assert "A faultless game" in review.text
    assert not review.all(".loss")


def has_a_close_call(secret):
    """With three rolls left, the coach's dice are ones where 3 3 5 is a hair short of the best."""
    return sorted(coach_turns(secret)[16].dice) in (
        [2, 2, 3, 3, 4, 5],
        [1, 2, 3, 3, 4, 5],
        [1, 2, 2, 3, 3, 5],
    )


@pytest.fixture
def careless_game(visitor, monkeypatch):
    monkeypatch.setattr(new_games, "new_secret", lambda: secret_number(0))
    visitor.start()
    return play_out(visitor.game)


def test_the_review_leads_with_words_and_speaks_only_to_its_own_player(visitor, careless_game):
    own = visitor.get(f"{visitor.url}review/")
    lost = round(marks(own)[2])
    assert own.all("#review .headline, #review .sum", "class") == ["headline", "sum"]
    assert f"Wild play: mistakes cost you {lost} points" in own.one(".headline")
    assert own.all(".retry")

    other = Visitor().get(f"{visitor.url}review/")
    assert f"mistakes cost {lost} points" in other.one(".headline")
    assert not other.all(".retry")


def test_each_of_the_biggest_mistakes_has_the_odds_of_both_moves(visitor, careless_game):
    page = visitor.get(f"{visitor.url}review/")
    fresh_dice = pytest.approx((46_656 - 27_000) / 46_656, abs=1e-6)
    assert [float(chance) for chance in page.all("section .made .odds", "data-chance")] == [fresh_dice] * 3
    assert all("42%" in words for words in page.all("section .made .odds"))
    assert len(page.all("section .best .odds")) == 3
    assert len(page.all("section [data-rule]")) == 3


def habits_of(player):
    return LexborHTMLParser(render_to_string("games/coach/habits.html", {"player": player}))


def test_the_coach_names_the_costliest_habit_and_sees_the_grade_go_up(db, monkeypatch):
    player = naming.new_player()
    drops_second_pairs = playing_by(lambda hand: thumb.choice(hand, broken=Rule.HOLD_TWO_PAIRS))
    for number, choose in enumerate([drops_second_pairs] * 2 + [strategy.best_move] * 2):
        monkeypatch.setattr(new_games, "new_secret", partial(secret_number, number))
        play_with(choose, moves.start(player, "Žofie")[0])
    habits = habits_of(player)
    assert habits.css_first("[data-rule]").attributes["data-rule"] == "hold_two_pairs"
    assert habits.css_first("#habits").attributes["data-grade"] == "5"
    assert "going up" in habits.text()


def test_practice_games_tell_the_coach_nothing_of_habits(visitor):
    visitor.start(mode="practice")
    play_out(visitor.game)
    assert not habits_of(visitor.player).css("#habits")


def test_a_habit_whose_cost_is_too_small_to_show_is_none():
    dice = (4, 4, 5, 1, 2, 3)
    slip = Step(Position(dice, 10), holding(dice, 4, 4))
    habits = Habits(None)
    habits.games = [[slip]]
    assert habits.costliest
    habits = Habits(None)
    habits.games = [[slip]] + [[]] * round(slip.loss / 0.004)
    assert habits.costliest is None


def test_passing_up_a_figure_is_told_what_the_odds_leave_out(visitor, first_roll):
    first_roll(3, 3, 3, 3, 5, 5)
    visitor.start(mode="practice")
    assert "scores at once" in visitor.roll(0, 1, 2, 3).one(".last-move .remark")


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
        assert visitor.post(f"{visitor.url}{route}/", fields, headers=headers, follow=False).status < 400
