"""The opponents' habits, and the exact average of any strategy."""

from itertools import product

import pytest

from games.rules import strategy
from games.rules.figures import Figure, offers
from games.rules.opponents import Opponent
from games.rules.position import Accept, Hold, IllegalMove, Position
from games.rules.replay import replay
from tests.support.rigging import greedy, secret_number


@pytest.mark.parametrize(
    ("opponent", "average"),
    [("novice", 131.7), ("sixes", 171.9), ("pairs", 181.2), ("highs", 189.1), ("coach", 195.2)],
)
def test_each_opponent_has_its_exact_average(opponent, average):
    assert round(Opponent(opponent).average(), 1) == average


@pytest.mark.parametrize(
    ("opponent", "held"), [("novice", ()), ("sixes", (2,)), ("pairs", (0, 1, 3, 5)), ("highs", (1, 2, 3))]
)
def test_with_no_figure_an_opponent_holds_by_its_habit(opponent, held):
    assert Opponent(opponent).choose(Position((1, 5, 6, 5, 3, 1))) == Hold(frozenset(held))


@pytest.mark.parametrize("opponent", Opponent)
def test_an_opponents_game_follows_from_the_secret_and_the_rules(opponent):
    for secret in map(secret_number, range(20)):
        end = replay(secret, opponent.play(secret))
        assert end.is_over
        assert end.score == sum(points for _number, _figure, points in opponent.slip(secret))


def test_an_equal_score_is_a_win_only_against_the_coach():
    assert [opponent.outcome(0) for opponent in Opponent] == ["drawn"] * 4 + ["won"]
    assert {(opponent.outcome(1), opponent.outcome(-1)) for opponent in Opponent} == {("won", "lost")}


def test_the_average_of_perfect_play_is_par():
    assert strategy.average(strategy.best_move) == pytest.approx(195.213491, abs=1e-6)


def test_the_average_counts_the_figure_that_is_really_taken_also_on_the_last_roll():
    def worst(position):
        return Accept(min(position.offers, key=position.offers.get)) if position.offers else Hold()

    points = sum(min(offers(dice).values(), default=0) for dice in product(range(1, 7), repeat=6))
    assert strategy.average(worst) == pytest.approx(20 * points / 6**6)


def test_a_strategy_is_asked_once_about_each_position_with_a_choice():
    asked = []
    strategy.average(lambda position: asked.append(position) or greedy(position))
    every = [Position(hand, rolls_left) for rolls_left in range(20) for hand in strategy.HANDS]
    assert asked == [position for position in every if not position.is_over]


@pytest.mark.parametrize("collect", [list, iter, lambda held: held * 2])
def test_the_held_positions_may_come_in_any_collection(collect):
    def sixes(position):
        held = [at for at, face in enumerate(position.dice) if face == 6]
        return greedy(position) if position.offers else Hold(collect(held))

    assert round(strategy.average(sixes), 1) == 171.9


@pytest.mark.parametrize(
    "answer",
    [
        Hold(frozenset(range(6))),
        Hold(frozenset({6})),
        Hold(3),
        Accept(Figure.POKR),
        Accept([Figure.POKR]),
        None,
        (0, 1),
        "hold:",
    ],
)
def test_an_illegal_answer_is_refused_with_its_position(answer):
    with pytest.raises(IllegalMove, match="The answer was"):
        strategy.average(lambda position: greedy(position) if position.offers else answer)
