"""Lays out a line chart for `parts/chart.html` to draw as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

LEFT, RIGHT, TOP, BOTTOM = 34, 330, 10, 130
STEPS = (10, 20, 25, 50, 100, 200, 250, 500)
MOST_STEPS = 4


@dataclass(frozen=True, slots=True)
class Chart:
    """Coordinates are whole numbers, which read the same in every language."""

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
        return round(LEFT + (RIGHT - LEFT) * (index / (len(values) - 1) if len(values) > 1 else 0.5))

    return Chart(
        points=[(across(index), height(value)) for index, value in enumerate(values)],
        gridlines=[(value, height(value)) for value in range(low, high + 1, step)],
        reference=None if reference is None else height(reference),
        first=first,
        last=last,
    )
