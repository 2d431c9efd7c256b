"""A game against perfect play: score = par + luck - lost, less what a game cut short left unplayed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from games.rules import grades, strategy, thumb
from games.rules.position import ROLLS, Accept, Hold, Move, Position
from games.rules.replay import Turn


@dataclass(frozen=True, slots=True)
class Step:
    """A position and the move that was made in it.

    The move is None at the end of a game whose last roll had no figure taken.
    """

    position: Position
    move: Move | None

    @property
    def best(self) -> Move | None:
        return strategy.best_move(self.position)

    @property
    def loss(self) -> float:
        return strategy.loss(self.position, self.move)

    @property
    def is_mistake(self) -> bool:
        return grades.is_mistake(self.loss)

    @property
    def quality(self) -> grades.Quality:
        return grades.quality_of(self.loss)

    @property
    def rules(self) -> tuple[thumb.Rule, ...]:
        """The rules of thumb that give the best move here, if any do."""
        return thumb.rules_for(self.position)


@dataclass(frozen=True, slots=True)
class Review:
    steps: list[Step]
    luck: float
    lost: float
    outlook: list[float]
    """The final score to expect: before the game, after each step's roll, and at the end."""
    unplayed: float
    """What perfect play still expected after the last step. It is 0 unless the game was cut short."""

    @property
    def grade(self) -> grades.Grade:
        return grades.grade_of(self.lost)


def review(turns: Sequence[Turn]) -> Review:
    steps = steps_of(turns)
    luck = 0.0
    expected = strategy.par()
    outlook = [expected]
    for step in steps:
        fallen = strategy.value(step.position)
        luck += fallen - expected
        outlook.append(step.position.score + fallen)
        took = isinstance(step.move, Accept)
        expected = strategy.par(step.position.rolls_left) if took else fallen - step.loss
    outlook.append(sum(turn.points for turn in turns))
    return Review(steps, luck, lost(turns), outlook, unplayed=expected)


def lost(turns: Sequence[Turn]) -> float:
    return sum((step.loss for step in steps_of(turns)), 0.0)


def steps_of(turns: Sequence[Turn]) -> list[Step]:
    """Returns a step for each roll, except a last roll on which the game was cut short before a move."""
    steps = []
    score = 0
    for turn, following in zip_longest(turns, turns[1:]):
        position = Position(turn.dice, ROLLS - turn.number, score)
        if turn.figure:
            steps.append(Step(position, Accept(turn.figure)))
        elif following:
            steps.append(Step(position, Hold(frozenset(following.held))))
        elif not position.rolls_left:
            steps.append(Step(position, None))
        score += turn.points
    return steps
