"""Prints the benchmark's table of results."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Figure:
    """Something measured once in each round. Its median is what meets or misses the target."""

    name: str
    column: str
    rounds: Sequence[float]
    at_most: float | None = None

    @property
    def target(self) -> str:
        return "" if self.at_most is None else f"≤ {self.at_most:g}"

    @property
    def is_met(self) -> bool:
        return self.at_most is None or median(self.rounds) <= self.at_most

    def __str__(self) -> str:
        middle = median(self.rounds)
        digits = _digits(middle)
        low, high = f"{min(self.rounds):.{digits}f}", f"{max(self.rounds):.{digits}f}"
        verdict = ""
        if self.target:
            verdict = " met" if self.is_met else " MISSED"
        spread = f" ({low}–{high})" if len(self.rounds) > 1 else ""
        return f"{middle:.{digits}f}{spread}{verdict}"


def _digits(value: float) -> int:
    """Returns how many decimal places are worth showing for this value."""
    if value >= 100:
        return 0
    return 1 if value >= 3 else 2


def ratios(numerators: Iterable[float], denominators: Iterable[float]) -> list[float]:
    """Divides the two lists round by round, so that a slow moment of the machine affects both sides."""
    return [above / below for above, below in zip(numerators, denominators, strict=True)]


def table(figures: list[Figure]) -> str:
    columns = list(dict.fromkeys(figure.column for figure in figures))
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for figure in figures:
        rows.setdefault((figure.name, figure.target), {})[figure.column] = str(figure)
    lines = [["median (lowest–highest) of the rounds", "target", *columns]]
    lines += [[*row, *(cells.get(column, "") for column in columns)] for row, cells in rows.items()]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def summary(figures: list[Figure]) -> str:
    verdicts = [figure.is_met for figure in figures if figure.target]
    return f"{sum(verdicts)} of {len(verdicts)} targets met." if verdicts else "This part has no target."


def progress(news: str) -> None:
    sys.stderr.write(f"{news}\n")  # It is one write, because two threads may report at once.
