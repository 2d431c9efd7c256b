"""The coach's own game: what following the hint makes of a secret. It does not look ahead."""

from dataclasses import replace

from games.rules.dice import throw
from games.rules.position import Accept, Position
from games.rules.replay import Turn
from games.rules.strategy import best_move


def coach_turns(secret: bytes) -> list[Turn]:
    """Plays all 20 rolls with the best moves. Their points add up to the coach's score."""
    position = Position(throw(secret, 1))
    turns = [Turn(1, (), position.dice)]
    while True:
        move = best_move(position)
        if move is None:
            return turns
        if isinstance(move, Accept):
            turns[-1] = replace(turns[-1], figure=move.figure, points=position.offers[move.figure])
            position = position.accept(move.figure)
        else:
            number = position.roll_number + 1
            position = position.roll(move.positions, throw(secret, number))
            turns.append(Turn(number, tuple(sorted(move.positions)), position.dice))
