"""The house's five opponents: programs that throw a player's own dice, each with one habit."""

from dataclasses import replace
from enum import StrEnum
from functools import cache

from games.rules import strategy
from games.rules.dice import Dice, throw
from games.rules.position import Accept, Hold, Move, Position
from games.rules.replay import Turn


class Outcome(StrEnum):
    """How a game against an opponent went for the player."""

    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


class Opponent(StrEnum):
    """The opponents in the order of the ladder, from the weakest up."""

    NOVICE = "novice"
    SIXES = "sixes"
    PAIRS = "pairs"
    HIGHS = "highs"
    COACH = "coach"

    def choose(self, position: Position) -> Move:
        """Returns this opponent's move in a game that is not over."""
        if self is Opponent.COACH:
            move = strategy.best_move(position)
            assert move, "The game is not over."
            return move
        if position.offers:
            return Accept(next(iter(position.offers)))
        if position.accepted:
            return Hold()
        dice = position.dice
        return Hold(frozenset(at for at, face in enumerate(dice) if self._holds(face, dice)))

    def _holds(self, face: int, dice: Dice) -> bool:
        """Says whether this opponent holds a die with that face, when the dice form no figure."""
        match self:
            case Opponent.SIXES:
                return face == 6
            case Opponent.PAIRS:
                return dice.count(face) == 2
            case Opponent.HIGHS:
                return face >= 5
            case _:
                return False

    def play(self, secret: bytes) -> list[Turn]:
        """Plays all 20 rolls of a secret. The opponent never looks at the dice to come."""
        position = Position(throw(secret, 1))
        turns = [Turn(1, (), position.dice)]
        while not position.is_over:
            move = self.choose(position)
            if isinstance(move, Accept):
                turns[-1] = replace(turns[-1], figure=move.figure, points=position.offers[move.figure])
                position = position.accept(move.figure)
            else:
                number = position.roll_number + 1
                position = position.roll(move.positions, throw(secret, number))
                turns.append(Turn(number, tuple(sorted(move.positions)), position.dice))
        return turns

    def slip(self, secret: bytes) -> list[list[int | str]]:
        """Returns this opponent's score slip on a secret, in the form in which a game stores one."""
        return [[turn.number, turn.figure.value, turn.points] for turn in self.play(secret) if turn.figure]

    def average(self) -> float:
        """Returns this opponent's exact average score. A process works it out once."""
        return _average(self)

    def outcome(self, lead: int) -> Outcome:
        """Judges a player's lead at the end. Nobody can outplay the coach, so to equal it is a win."""
        if lead == 0:
            return Outcome.WON if self is Opponent.COACH else Outcome.DRAWN
        return Outcome.WON if lead > 0 else Outcome.LOST


@cache
def _average(opponent: Opponent) -> float:
    return strategy.par() if opponent is Opponent.COACH else strategy.average(opponent.choose)
