"""Lays out charts: a line for the tag `chart` to draw as SVG, and the bars of a class's scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.display.spreads import Band
from games.models import Game

LEFT, RIGHT, TOP, BOTTOM = 34, 330, 10, 130
STEPS = (10, 20, 25, 50, 100, 200, 250, 500)
MOST_STEPS = 4
BAND_WIDTHS = (2, 5, 10, 15, 20, 25, 30, 40, 50, 100)
MOST_BANDS = 10
FEWEST_IN_LOWEST_BAND = 3
FEWEST_POINTS = 3
"""Fewer make no line that is worth drawing."""


@dataclass(frozen=True, slots=True)
class Chart:
    """A chart ready to draw. Its coordinates are whole numbers, which read the same in every language."""

    points: list[tuple[int, int]]
    gridlines: list[tuple[int, int]]
    """The value and the height of each."""
    reference: int | None
    """The height of a dashed line to compare with."""
    first: str
    last: str
    """What stands under its two ends."""

    @property
    def line(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)


def line_chart(values: Sequence[float], reference: float | None = None, *, first: str, last: str) -> Chart:
    shown = [*values] if reference is None else [*values, reference]
    step = next(step for step in STEPS if max(shown) - min(shown) <= step * (MOST_STEPS - 1))
    low = floor(min(shown) / step) * step
    high = max(ceil(max(shown) / step) * step, low + step)

    def height(value: float) -> int:
        return round(BOTTOM - (value - low) / (high - low) * (BOTTOM - TOP))

    def across(index: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * index / (len(values) - 1))

    return Chart(
        points=[(across(index), height(value)) for index, value in enumerate(values)],
        gridlines=[(value, height(value)) for value in range(low, high + 1, step)],
        reference=None if reference is None else height(reference),
        first=first,
        last=last,
    )


def chart_of_games(games: Sequence[Game], values: Sequence[float], reference: float) -> Chart:
    """Lays out a chart with one value for each game, the oldest first."""

    def day(game: Game) -> str:
        return date_format(timezone.localtime(game.created_at), _("j M Y"))

    return line_chart(values, reference, first=day(games[0]), last=day(games[-1]))


def fitted_bands(scores: Sequence[int], marked: int) -> list[Band]:
    """Sorts scores into at most ten round bands, which are as narrow as they can be.

    The first band reaches down to 0 and has at least the three lowest scores, so that a class cannot read
    off how its last player did.
    """
    lowest, highest = max(sorted(scores)[:FEWEST_IN_LOWEST_BAND]), max(scores)
    width = next(width for width in BAND_WIDTHS if highest // width - lowest // width < MOST_BANDS)
    bands = [range(low, low + width) for low in range(lowest // width * width, highest + 1, width)]
    bands[0] = range(bands[0].stop)
    return [Band(band[0], band[-1], sum(score in band for score in scores), marked in band) for band in bands]
