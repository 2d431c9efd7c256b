"""Defines the ten figures, and finds those that a roll offers."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import permutations
from types import MappingProxyType

from games.rules.dice import Dice, positions_showing


class Figure(StrEnum):
    """The ten figures. Each value is the slug that forms and records use."""

    TROJICE = "trojice"
    DVOJICE = "dvojice"
    DVA_PLUS_TRI = "dva_plus_tri"
    POKR = "pokr"
    HIROSIMA = "hirosima"
    GENERAL = "general"
    POSTUPKA = "postupka"
    PYRAMIDA = "pyramida"
    VRHCAB = "vrhcab"
    CISLA = "cisla"


@dataclass(frozen=True, slots=True)
class Shape:
    """One way to form a figure, from groups of equal dice that each show a different face.

    `sizes` has the number of dice in each group. `allows` gets the groups' faces, and may rule them out.
    """

    sizes: tuple[int, ...]
    allows: Callable[..., bool] = lambda *faces: True

    def matches(self, counts: Counter[int]) -> Iterator[Counter[int]]:
        """Yields each choice of dice that has this shape, given how many dice show each face."""
        for faces in permutations(counts, len(self.sizes)):
            groups = dict(zip(faces, self.sizes, strict=True))
            if all(counts[face] >= size for face, size in groups.items()) and self.allows(*faces):
                yield Counter(groups)


SHAPES = {
    Figure.TROJICE: [Shape((3, 3))],
    Figure.DVOJICE: [Shape((2, 2, 2))],
    Figure.DVA_PLUS_TRI: [Shape((3, 2))],
    Figure.POKR: [Shape((4, 2))],
    Figure.HIROSIMA: [Shape((5, 1), lambda five, single: (five, single) == (1, 6))],
    Figure.GENERAL: [Shape((6,))],
    Figure.POSTUPKA: [Shape((1, 1, 1, 1, 1, 1))],
    Figure.PYRAMIDA: [Shape((3, 2, 1), lambda triple, pair, single: triple > pair > single)],
    Figure.VRHCAB: [Shape((3, 2, 1), lambda triple, pair, single: triple < pair < single)],
    Figure.CISLA: [Shape((size,)) for size in (3, 4, 5, 6)],
}


def offers(dice: Dice) -> Mapping[Figure, int]:
    """Returns every figure that the dice form, with its points, beginning with the most valuable."""
    return _offers(tuple(sorted(dice)))


def positions_of(figure: Figure, dice: Dice) -> tuple[int, ...]:
    """Returns the positions of the dice that form a figure which is on offer."""
    return positions_showing(_scoring_faces(figure, tuple(sorted(dice))), dice)


@cache
def _offers(hand: Dice) -> Mapping[Figure, int]:
    points = {figure: sum(faces) for figure in Figure if (faces := _scoring_faces(figure, hand))}
    return MappingProxyType(dict(sorted(points.items(), key=lambda offer: -offer[1])))


@cache
def _scoring_faces(figure: Figure, hand: Dice) -> Dice:
    """Returns the faces that form the figure for the most points, or none if the hand does not form it."""
    ways = (tuple(way.elements()) for shape in SHAPES[figure] for way in shape.matches(Counter(hand)))
    return max(ways, key=sum, default=())
