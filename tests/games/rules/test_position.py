import pytest

from games.rules import position as rules
from games.rules.figures import Figure
from games.rules.position import Position

POKR = Position((3, 3, 3, 3, 5, 5))
SIXES = (6,) * 6


def test_a_held_die_keeps_its_place_and_its_face():
    assert POKR.roll({0, 5}, SIXES) == Position((3, 6, 6, 6, 6, 5), rolls_left=18)


def test_accepting_adds_the_points_and_costs_no_roll():
    assert POKR.accept(Figure.POKR) == Position(POKR.dice, rolls_left=19, score=22, accepted=True)


def test_dice_cannot_be_held_after_a_figure_is_accepted():
    with pytest.raises(rules.MustRollAll):
        POKR.accept(Figure.POKR).roll({0}, SIXES)


def test_a_roll_scores_one_figure():
    with pytest.raises(rules.AlreadyAccepted):
        POKR.accept(Figure.POKR).accept(Figure.CISLA)


def test_the_same_figure_scores_again_on_another_roll():
    assert POKR.accept(Figure.POKR).roll((), POKR.dice).accept(Figure.POKR).score == 44


def test_a_figure_that_is_not_there_is_refused():
    with pytest.raises(rules.FigureNotOffered):
        POKR.accept(Figure.DVOJICE)


def test_all_six_dice_cannot_be_held():
    with pytest.raises(rules.AllDiceHeld):
        POKR.roll(range(6), SIXES)


def test_roll_20_is_the_last_and_its_figure_can_still_be_accepted():
    position = POKR
    for _ in range(19):
        position = position.roll((), SIXES)
    with pytest.raises(rules.NoRollsLeft):
        position.roll((), SIXES)
    assert not position.is_over
    assert position.accept(Figure.GENERAL).is_over


def test_a_last_roll_that_offers_nothing_ends_the_game():
    assert Position((1, 1, 2, 3, 4, 5), rolls_left=0).is_over
