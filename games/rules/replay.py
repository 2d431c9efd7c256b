"""Replays a game's history, to check that it follows from its secret and the rules."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.rules.dice import Dice, throw
from games.rules.figures import Figure
from games.rules.position import IllegalMove, Position


class Mismatch(Exception):
    """The history does not follow from the secret and the rules. The message names its first fault."""


@dataclass(frozen=True, slots=True)
class Turn:
    """One roll: the positions kept from the roll before, the dice as they fell, and what was accepted."""

    number: int
    held: tuple[int, ...]
    dice: Dice
    figure: Figure | None = None
    points: int = 0


def replay(secret: bytes, turns: Iterable[Turn]) -> Position:
    """Returns the position that the turns lead to. Raises `Mismatch` at the first turn that is wrong."""
    position = None
    for number, turn in enumerate(turns, start=1):
        if turn.number != number:
            raise Mismatch(f"roll {number} is missing: roll {turn.number} stands in its place")
        try:
            position = _accepted(_rolled(position, turn, throw(secret, number)), turn)
        except IllegalMove as error:
            raise Mismatch(f"roll {number} breaks a rule: {error.__doc__}") from error
    if position is None:
        raise Mismatch("roll 1 is missing")
    return position


def _rolled(before: Position | None, turn: Turn, thrown: Dice) -> Position:
    if before is None and turn.held:
        raise Mismatch("roll 1 holds dice, but there were none to hold")
    position = before.roll(turn.held, thrown) if before else Position(thrown)
    if position.dice != turn.dice:
        raise Mismatch(
            f"roll {turn.number} shows the dice {list(turn.dice)}, "
            f"but the secret and the held dice {list(turn.held)} give {list(position.dice)}"
        )
    return position


def _accepted(position: Position, turn: Turn) -> Position:
    if turn.figure is None:
        return position
    after = position.accept(turn.figure)
    if (points := after.score - position.score) != turn.points:
        raise Mismatch(f"roll {turn.number} scores {turn.points} points for {turn.figure}, worth {points}")
    return after
