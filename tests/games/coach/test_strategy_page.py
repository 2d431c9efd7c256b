"""Each statement on /strategy/ is true, by the solver or by counting."""

from itertools import combinations

import pytest

from games.display.coach.advice import SPECIAL_CASES
from games.rules import course, odds, strategy, thumb
from games.rules.figures import offers
from games.rules.position import ROLLS, Accept, Hold, Position
from tests.support import reading

NO_FIGURE = [hand for hand in strategy.HANDS if not offers(hand)]
POSITIONS = [Position(hand, rolls_left) for hand in NO_FIGURE for rolls_left in range(1, ROLLS)]


def highest_pair(position):
    return max(face for face in position.dice if position.dice.count(face) == 2)


def is_about_threes(position):
    return position.rolls_left >= 3 and highest_pair(position) == 3 and max(position.dice) >= 5


def is_about_the_last_roll(position):
    return position.rolls_left == 1 and highest_pair(position) >= 3


@pytest.mark.parametrize(
    ("case", "applies"),
    [
        (course.SpecialCase.WEAK_THREES, is_about_threes),
        (course.SpecialCase.LAST_ROLL, is_about_the_last_roll),
    ],
)
def test_an_exception_gives_the_best_move_wherever_its_words_apply(visitor, case, applies):
    words = visitor.get("/strategy/").all("#exceptions p")[list(SPECIAL_CASES).index(case)]
    positions = list(filter(applies, POSITIONS))
    assert len(positions) > 50
    for position in positions:
        assert strategy.loss(position, reading.move_told_by_rules(words, position)) == 0, position


def test_there_are_a_few_more_exceptions():
    positions = [Position(hand, course.MID_GAME) for hand in strategy.HANDS]
    missed = [position for position in positions if not thumb.rules_for(position)]
    assert 0 < len([each for each in missed if each.offers or not is_about_threes(each)]) < 10


def test_the_averages_are_those_of_perfect_play_and_of_the_rules_as_worded(visitor):
    page = visitor.get("/strategy/")
    take, pair, two_pairs, no_pair, add, _straight = page.all(".advice summary")

    def by_the_words(hand, rolls_left):
        good_pairs = {face for face in hand if hand.count(face) == 2 and face >= 3}
        has_spare = 1 in (hand.count(5), hand.count(6))
        fitting = [no_pair, f"{pair} {add}" if has_spare else pair, two_pairs]
        words = take if offers(hand) else fitting[len(good_pairs)]
        move = reading.move_told_by_rules(words, Position(hand, rolls_left))
        return [None if isinstance(move, Accept) else strategy.kept_by(move, hand)]

    assert round(strategy.Strategy(by_the_words).expected_score(), 1) == 194.5
    assert "Perfect play averages 195.2 points, and these six rules alone 194.5." in page.text


def test_taking_a_figure_costs_no_roll():
    position = Position((3, 3, 3, 1, 4, 6), 10)
    assert position.accept(next(iter(position.offers))).rolls_left == 10


def test_one_more_die_makes_a_figure_of_a_pair_and_so_does_a_third_pair_of_two():
    assert all(offers(hand) for hand in strategy.HANDS if max(map(hand.count, hand)) >= 3)
    assert all(offers(faces * 2) for faces in combinations(range(1, 7), 3))


def test_ones_and_twos_lead_to_the_smallest_figures():
    usual = [odds.of_holding((face, face)).usual_points for face in range(1, 7)]
    assert max(usual[:2]) < min(*usual[2:], odds.of_holding(()).usual_points)


def test_postupka_one_face_short_comes_once_in_six_and_is_never_worth_chasing():
    assert {odds.of_holding(faces) for faces in combinations(range(1, 7), 5)} == {(6, 1, 21)}
    assert all(len(set(strategy.best_choice(each.dice, each.rolls_left))) <= 2 for each in POSITIONS)


def test_the_only_figure_that_is_ever_worth_giving_up_is_three_ones(visitor):
    positions = [Position(hand, rolls_left) for hand in strategy.HANDS for rolls_left in range(ROLLS)]
    given_up = [each for each in positions if each.offers and isinstance(strategy.best_move(each), Hold)]
    assert {(each.dice[:3], *each.offers.values()) for each in given_up} == {((1, 1, 1), 3)}
    assert "three ones are sometimes worth giving up" in visitor.get("/strategy/").one("#exceptions")
