"""The dice and the offers of a position, for the tags `dice_to_hold` and `offers`. It needs no game."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.rules.dice import POSITIONS
from games.rules.figures import Figure, positions_of
from games.rules.position import Position

OFFER_KEYS = "QWE"  # No hand offers more than three figures.


class Offer(NamedTuple):
    figure: Figure
    points: int
    positions: str
    """The dice that form it, as in "0245"."""
    faces: tuple[int, ...]
    """What those dice show, with the largest group first."""
    key: str


class Die(NamedTuple):
    position: int
    number: int
    """As a player counts it, from 1. It is also the die's key."""
    face: int
    ticked: bool
    thrown: bool
    can_be_held: bool
    is_left_out: bool
    """A figure was accepted from the other dice."""


@dataclass
class ShownPosition:
    position: Position
    ticked: Collection[int] = ()
    thrown: Collection[int] = ()
    """The dice that have just landed."""
    is_open: bool = True
    taken: Figure | None = None
    """The figure that was accepted from these dice."""

    @cached_property
    def can_roll(self) -> bool:
        return self.is_open and self.position.rolls_left > 0

    @cached_property
    def can_hold(self) -> bool:
        return self.can_roll and not self.position.accepted

    @cached_property
    def offers(self) -> list[Offer]:
        if not self.is_open:
            return []
        offers = []
        for (figure, points), key in zip(self.position.offers.items(), OFFER_KEYS, strict=False):
            positions = positions_of(figure, self.position.dice)
            faces = _grouped([self.position.dice[at] for at in positions])
            offers.append(Offer(figure, points, "".join(str(at) for at in positions), faces, key))
        return offers

    @cached_property
    def dice(self) -> list[Die]:
        scoring = positions_of(self.taken, self.position.dice) if self.taken else POSITIONS
        return [
            Die(
                position=at,
                number=at + 1,
                face=face,
                ticked=self.can_hold and at in self.ticked,
                thrown=at in self.thrown,
                can_be_held=self.can_hold,
                is_left_out=at not in scoring,
            )
            for at, face in enumerate(self.position.dice)
        ]


def _grouped(faces: list[int]) -> tuple[int, ...]:
    return tuple(sorted(faces, key=lambda face: (-faces.count(face), face)))
