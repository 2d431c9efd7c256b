"""The table that a run prints."""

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
    at_least: float | None = None
    at_most: float | None = None

    @property
    def target(self) -> str:
        if self.at_least is not None:
            return f"≥ {self.at_least:g}"
        return "" if self.at_most is None else f"≤ {self.at_most:g}"

    @property
    def is_met(self) -> bool:
        if self.at_least is not None:
            return median(self.rounds) >= self.at_least
        return self.at_most is None or median(self.rounds) <= self.at_most

    def __str__(self) -> str:
        middle = median(self.rounds)
        digits = 0 if middle >= 100 else 1 if middle >= 3 else 2 if middle >= 0.5 else 3
        low, high = (f"{bound(self.rounds):.{digits}f}" for bound in (min, max))
        verdict = "" if not self.target else " met" if self.is_met else " MISSED"
        spread = f" ({low}–{high})" if len(self.rounds) > 1 else ""
        return f"{middle:.{digits}f}{spread}{verdict}"


def ratios(numerators: Iterable[float], denominators: Iterable[float]) -> list[float]:
    """Round by round, so that a slow moment of the machine touches both sides."""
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
    sys.stderr.write(f"{news}\n")  # In one piece, since two threads may report at once.
