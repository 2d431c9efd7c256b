import pytest

from games.rules import odds
from games.rules.figures import Figure
from games.rules.position import Accept, Position
from games.rules.worth import worth_of
from tests.support.coaching import holding

FOURS, FULL_HOUSE = (1, 1, 3, 4, 4, 6), (1, 1, 1, 3, 6, 6)


@pytest.mark.parametrize(
    ("dice", "move", "fraction", "parts", "total"),
    [
        (FOURS, holding(FOURS, 4, 4, 6), (120, 216), (0, 10.99, 3.39), 14.3742),
        (FOURS, holding(FOURS, 4, 4), (816, 1296), (0, 10.82, 2.29), 13.1073),
        (FOURS, holding(FOURS, 1, 1, 4, 4), (24, 36), (0, 9.83, 1.33), 11.1595),
        (FULL_HOUSE, Accept(Figure.DVA_PLUS_TRI), (19656, 46656), (15, 6.58, 3.35), 24.9341),
        (FULL_HOUSE, holding(FULL_HOUSE, 6, 6), (816, 1296), (0, 14.29, 3.62), 17.9071),
    ],
)
def test_a_moves_worth_has_three_parts(dice, move, fraction, parts, total):
    position = Position(dice, 12)
    after, worth = odds.after(position, move), worth_of(position, move)
    assert (after.scoring, after.throws) == fraction
    assert worth == pytest.approx(parts, abs=0.005)
    assert worth.total == pytest.approx(total, abs=0.00005)


def test_with_no_roll_left_the_worth_is_the_points_taken():
    position = Position(FULL_HOUSE, 0)
    assert worth_of(position, Accept(Figure.CISLA)) == (3, 0, 0)
    assert worth_of(position, None).total == 0
