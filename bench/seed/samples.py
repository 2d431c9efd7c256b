"""Plays sample games with real strategies. Every seeded game is a copy of one of them."""

import hashlib
from collections import Counter
from dataclasses import dataclass, replace

from games.rules import strategy, thumb
from games.rules.dice import positions_showing, throw
from games.rules.position import Accept, Hold, Move, Position
from games.rules.replay import Turn

BROKEN_RULES = [None, *thumb.Rule]


@dataclass(frozen=True, slots=True)
class Sample:
    secret: bytes
    turns: list[Turn]

    @property
    def points(self) -> int:
        return sum(turn.points for turn in self.turns)

    @property
    def slip(self) -> list[tuple[int, str, int]]:
        return [(turn.number, turn.figure, turn.points) for turn in self.turns if turn.figure]

    @property
    def figures(self) -> Counter[str]:
        return Counter(figure for _number, figure, _points in self.slip)

    @property
    def thrown(self) -> list[int]:
        return [face for turn in self.turns for at, face in enumerate(turn.dice) if at not in turn.held]


def sample(number: int) -> Sample:
    secret = hashlib.sha256(str(number).encode()).digest()
    position = Position(throw(secret, 1))
    turns = [Turn(1, (), position.dice)]
    while move := _move(position, number % (len(BROKEN_RULES) + 1)):
        if isinstance(move, Accept):
            turns[-1] = replace(turns[-1], figure=move.figure, points=position.offers[move.figure])
            position = position.accept(move.figure)
        else:
            position = position.roll(move.positions, throw(secret, len(turns) + 1))
            turns.append(Turn(position.roll_number, tuple(sorted(move.positions)), position.dice))
    return Sample(secret, turns)


def _move(position: Position, style: int) -> Move | None:
    """Returns the next move.

    Style 0 plays perfectly, and the others use all rules of thumb or all but one.
    """
    if not style or position.accepted or not position.rolls_left:
        return strategy.best_move(position)
    kept = thumb.choice(tuple(sorted(position.dice)), BROKEN_RULES[style - 1])
    if kept is None:
        return Accept(next(iter(position.offers)))
    return Hold(frozenset(positions_showing(kept, position.dice)))
