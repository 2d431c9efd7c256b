"""A chance that pupils can count and try: four dice are held, and the other two fall in 36 ways."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import NamedTuple

from games.display.figure_guide import GUIDES, FigureGuide
from games.rules import odds
from games.rules.dice import FACES
from games.rules.figures import offers
from games.rules.strategy import Kept, best_points

BATCHES = (1, 10, 1000)
MOST_THROWS = 20_000
MOST_CHART_POINTS = 250


class Cell(NamedTuple):
    first: int
    second: int
    points: int
    """The points of the best figure, or 0 if there is none."""

    @property
    def thrown(self) -> str:
        return f"{self.first}{self.second}"


@dataclass(frozen=True)
class Grid:
    hold: Kept
    times_held: int
    """How often the class made this hold."""

    @property
    def faces(self) -> str:
        return "".join(map(str, self.hold))

    @property
    def held(self) -> range:
        """The positions of the held dice, for drawing them."""
        return range(len(self.hold))

    @cached_property
    def rows(self) -> list[list[Cell]]:
        return [[Cell(a, b, best_points((*self.hold, a, b))) for b in FACES] for a in FACES]

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row]

    @property
    def odds(self) -> odds.Odds:
        return odds.of_holding(self.hold)

    @property
    def percent(self) -> float:
        return 100 * self.odds.chance

    @property
    def figures(self) -> list[FigureGuide]:
        """The figures that a pupil must know to fill in the grid."""
        hands = ((*self.hold, cell.first, cell.second) for cell in self.cells if cell.points)
        best = {next(iter(offers(hand))) for hand in hands}
        return [guide for guide in GUIDES.values() if guide.figure in best]


@dataclass(frozen=True)
class Trial:
    """A number of throws of a grid's two dice.

    With the same seed, a longer trial begins with the throws of a shorter one.
    """

    grid: Grid
    seed: int
    throws: int

    @cached_property
    def fallen(self) -> list[Cell]:
        return Random(self.seed).choices(self.grid.cells, k=self.throws)

    @cached_property
    def _figures_so_far(self) -> list[int]:
        return list(accumulate(int(cell.points > 0) for cell in self.fallen))

    @property
    def last(self) -> Cell:
        return self.fallen[-1]

    @property
    def figures(self) -> int:
        return self._figures_so_far[-1] if self.throws else 0

    @property
    def line(self) -> str:
        """The share of figures after each throw, as the points of a line in a square of 100 by 100."""
        step = self.throws // MOST_CHART_POINTS + 1
        numbers = [*range(1, self.throws, step), self.throws]
        shares = [self._figures_so_far[number - 1] / number for number in numbers]
        across = [(number - 1) / max(self.throws - 1, 1) for number in numbers]
        points = [f"{100 * x:.1f},{100 - 100 * y:.1f}" for x, y in zip(across, shares, strict=True)]
        return " ".join([points[0], *points])  # A line needs two points, also after one throw.

    @property
    def batches(self) -> list[tuple[int, int]]:
        """For each button that may still be pressed, its number of throws and the total after them."""
        return [(batch, self.throws + batch) for batch in BATCHES if self.throws + batch <= MOST_THROWS]
