import pytest

from games.rules.figures import Figure
from games.rules.position import Accept, Hold, IllegalMove, Position
from games.rules.strategy import loss

POKR = (3, 3, 3, 3, 5, 5)


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (Position(POKR, 5, accepted=True), Hold(frozenset({0}))),
        (Position(POKR, 5, accepted=True), Accept(Figure.POKR)),
        (Position(POKR, 0), Hold()),
        (Position(POKR, 0), Hold(frozenset({1}))),
        (Position(POKR, 5), Hold(frozenset(range(6)))),
        (Position(POKR, 5), Hold(frozenset({6}))),
        (Position(POKR, 5), Hold(frozenset({-1}))),
        (Position(POKR, 5), Accept(Figure.GENERAL)),
    ],
)
def test_an_illegal_move_has_no_loss(position, move):
    with pytest.raises(IllegalMove):
        loss(position, move)
