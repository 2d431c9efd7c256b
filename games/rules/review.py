"""A finished game against perfect play: score = par + luck - lost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.rules import strategy
from games.rules.position import ROLLS, Accept, Hold, Move, Position
from games.rules.replay import Turn


@dataclass(frozen=True, slots=True)
class Step:
    """Dice as they fell, and the move made on them. None is the end of the game with no figure taken."""

    position: Position
    move: Move | None

    @property
    def best(self) -> Move | None:
        return strategy.best_move(self.position)

    @property
    def loss(self) -> float:
        return strategy.loss(self.position, self.move)


@dataclass(frozen=True, slots=True)
class Review:
    steps: list[Step]
    luck: float
    lost: float
    outlook: list[float]
    """The final score to expect: before the game, after each roll, and at the end."""


def review(turns: Sequence[Turn]) -> Review:
    steps = list(_steps(turns))
    luck, expected, outlook = 0.0, strategy.par(), [strategy.par()]
    for step in steps:
        fallen = strategy.value(step.position)
        luck += fallen - expected
        outlook.append(step.position.score + fallen)
        took = isinstance(step.move, Accept)
        expected = strategy.par(step.position.rolls_left) if took else fallen - step.loss
    outlook.append(sum(turn.points for turn in turns))
    return Review(steps, luck, lost(turns), outlook)


def lost(turns: Sequence[Turn]) -> float:
    return sum((step.loss for step in _steps(turns)), 0.0)


def _steps(turns: Sequence[Turn]) -> Iterator[Step]:
    score = 0
    for turn, following in zip(turns, [*turns[1:], None], strict=False):
        position = Position(turn.dice, ROLLS - turn.number, score)
        if turn.figure:
            yield Step(position, Accept(turn.figure))
        else:
            yield Step(position, Hold(frozenset(following.held)) if following else None)
        score += turn.points
