"""Where a game stands, and the two moves that lead on from there."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from games.rules.dice import POSITIONS, Dice
from games.rules.figures import Figure, offers

ROLLS = 20


class IllegalMove(Exception):
    """The rules forbid the move. Each subclass's docstring says why."""

    def __str__(self) -> str:
        return self.__doc__ or ""


class NotAMove(IllegalMove):
    """A move is a `Hold` of a set of positions, or an `Accept` of one figure."""


class NoRollsLeft(IllegalMove):
    """No roll is left."""


class MustRollAll(IllegalMove):
    """Nothing can be held after a figure is accepted."""


class NoSuchDie(IllegalMove):
    """A held position is not from 0 to 5."""


class AllDiceHeld(IllegalMove):
    """All six dice cannot be held."""


class AlreadyAccepted(IllegalMove):
    """A roll scores one figure at most."""


class FigureNotOffered(IllegalMove):
    """The dice do not form that figure."""


@dataclass(frozen=True, slots=True)
class Hold:
    """The move that rolls, keeping the dice at these positions."""

    positions: frozenset[int] = frozenset()

    def __str__(self) -> str:
        return "hold:" + ",".join(map(str, sorted(self.positions)))


@dataclass(frozen=True, slots=True)
class Accept:
    """The move that takes a figure for its points."""

    figure: Figure

    def __str__(self) -> str:
        return f"accept:{self.figure}"


Move = Hold | Accept


@dataclass(frozen=True, slots=True)
class Position:
    """The dice on the table, the rolls left and the score. Each move returns a new position."""

    dice: Dice
    rolls_left: int = ROLLS - 1
    score: int = 0
    accepted: bool = False
    """Whether a figure has been accepted from these dice."""

    @property
    def roll_number(self) -> int:
        return ROLLS - self.rolls_left

    @property
    def offers(self) -> Mapping[Figure, int]:
        """The figures that can be accepted now, with their points, the best first."""
        return {} if self.accepted else offers(self.dice)

    @property
    def is_over(self) -> bool:
        """Whether the game is over, which is when no roll is left and no figure is on offer."""
        return not self.rolls_left and not self.offers

    def roll(self, held: Collection[int], thrown: Dice) -> "Position":
        """Keeps the dice at the `held` positions, and takes the others from `thrown`.

        Raises `IllegalMove` with no roll left, or for holding all six dice, or any after a figure.
        """
        if not self.rolls_left:
            raise NoRollsLeft
        if held and self.accepted:
            raise MustRollAll
        if all(at in held for at in POSITIONS):
            raise AllDiceHeld
        dice = tuple(self.dice[at] if at in held else thrown[at] for at in POSITIONS)
        return Position(dice, self.rolls_left - 1, self.score)

    def accept(self, figure: Figure) -> "Position":
        """Scores a figure. Raises `IllegalMove` unless it is on offer."""
        if self.accepted:
            raise AlreadyAccepted
        if figure not in self.offers:
            raise FigureNotOffered(figure)
        return replace(self, score=self.score + self.offers[figure], accepted=True)

    def check(self, move: object) -> Move:
        """Returns the move if the rules allow it here, and raises `IllegalMove` otherwise."""
        if isinstance(move, Accept):
            self.accept(move.figure)
        elif not isinstance(move, Hold):
            raise NotAMove
        elif not set(move.positions) <= set(POSITIONS):
            raise NoSuchDie
        else:
            self.roll(move.positions, thrown=self.dice)
        return move
