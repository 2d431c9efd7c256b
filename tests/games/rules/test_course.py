import pytest

from games.rules import course, strategy, thumb
from games.rules.course import SpecialCase
from games.rules.strategy import Strategy, best_choice
from games.rules.thumb import Rule
from tests.support.coaching import pair_holder


def hand_of(position):
    return tuple(sorted(position.dice))


def all_positions():
    return [position for positions in course.positions_by_topic().values() for position in positions]


def lost_a_game(choice):
    return strategy.par() - Strategy(lambda hand, rolls_left: [choice(hand, rolls_left)]).expected_score()


def test_a_pair_holder_loses_fourteen_points_a_game():
    assert round(lost_a_game(lambda hand, rolls_left: pair_holder(hand))) == 14


def test_a_pair_holder_who_learns_just_the_courses_answers_loses_under_three():
    """They know an answer of the last topic only for the last roll, and any other for all rolls."""
    answers = {}
    for position in all_positions():
        hand = hand_of(position)
        for rolls_left in [1] if position.rolls_left == 1 else range(1, 20):
            answers[hand, rolls_left] = best_choice(hand, position.rolls_left)
    assert lost_a_game(lambda hand, rolls_left: answers.get((hand, rolls_left), pair_holder(hand))) < 3


def test_the_course_is_short_and_no_hand_comes_twice():
    hands = [hand_of(position) for position in all_positions()]
    assert len(hands) == len(set(hands))
    assert len(hands) < 90


def test_every_topic_has_a_few_positions():
    assert min(len(positions) for positions in course.positions_by_topic().values()) >= 3


def test_the_middle_of_a_game_has_one_answer_for_each_hand_of_the_course():
    for position in all_positions():
        assert len({best_choice(hand_of(position), rolls) for rolls in course.MID_GAME_ROLLS}) == 1


def test_the_last_topic_has_hands_whose_answer_changes_on_the_last_roll():
    topic, positions = list(course.positions_by_topic().items())[-1]
    assert topic is SpecialCase.LAST_ROLL
    for position in positions:
        assert best_choice(hand_of(position), position.rolls_left) != best_choice(hand_of(position), 10)


@pytest.mark.parametrize("rule", Rule)
def test_a_pupil_who_does_as_the_rules_say_is_right_in_every_topic_on_a_rule(rule):
    for position in course.positions_by_topic()[rule]:
        assert thumb.choice(hand_of(position)) == best_choice(hand_of(position), position.rolls_left)
