"""What the coach shows: the review of a finished game, and the help in a practice game."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from games.display.charts import Chart, line_chart
from games.models import Game
from games.rules import distribution, strategy
from games.rules.figures import Figure, positions_of
from games.rules.position import Accept, Hold, Move, Position
from games.rules.review import Review, Step, review

COSTLIEST = 3


class ShownMove(NamedTuple):
    """A move as `games/move.html` draws it."""

    position: Position
    held: tuple[int, ...] | None = None
    figure: Figure | None = None

    @property
    def points(self) -> int | None:
        return self.position.offers[self.figure] if self.figure else None

    @property
    def held_faces(self) -> list[int]:
        return sorted(self.position.dice[at] for at in self.held or ())

    @property
    def scoring(self) -> tuple[int, ...] | None:
        return positions_of(self.figure, self.position.dice) if self.figure else None


def shown(position: Position, move: Move | None) -> ShownMove:
    if isinstance(move, Hold):
        return ShownMove(position, held=tuple(sorted(move.positions)))
    return ShownMove(position, figure=move.figure if move else None)


class Verdict(NamedTuple):
    made: ShownMove
    best: ShownMove
    is_best: bool
    loss: Decimal


def _verdict(step: Step, loss: Decimal) -> Verdict:
    return Verdict(shown(step.position, step.move), shown(step.position, step.best), not step.loss, loss)


def _rounded(points: float) -> Decimal:
    return round(Decimal(points), 2)


@dataclass
class ShownReview:
    """A review rounded to hundredths, in such a way that its figures still add up."""

    game: Game

    @cached_property
    def exact(self) -> Review:
        return review(self.game.turns())

    @property
    def exact_par(self) -> float:
        return strategy.par()

    @property
    def par(self) -> Decimal:
        return _rounded(strategy.par())

    @property
    def lost(self) -> Decimal:
        return sum((verdict.loss for verdict in self.verdicts), Decimal(0))

    @property
    def luck(self) -> Decimal:
        return self.game.score - self.par + self.lost

    @property
    def luck_size(self) -> Decimal:
        return abs(self.luck)

    @cached_property
    def verdicts(self) -> list[Verdict]:
        # Rounding the running total, not each loss, keeps the sum right.
        totals = map(_rounded, accumulate((step.loss for step in self.exact.steps), initial=0.0))
        losses = (after - before for before, after in pairwise(totals))
        return [_verdict(step, loss) for step, loss in zip(self.exact.steps, losses, strict=True)]

    @property
    def costliest(self) -> list[Verdict]:
        mistakes = (verdict for verdict in self.verdicts if not verdict.is_best)
        return sorted(mistakes, key=lambda verdict: -verdict.loss)[:COSTLIEST]

    @property
    def rolls(self) -> list[tuple[Verdict, float]]:
        return list(zip(self.verdicts, self.exact.outlook[1:], strict=False))

    @property
    def percent_beaten(self) -> float:
        """Cut off, not rounded, so that it never claims 100."""
        return min(999, int(distribution.share_below(self.game.score) * 1000)) / 10

    @property
    def chart(self) -> Chart:
        return line_chart(self.exact.outlook, strategy.par())


class Help(NamedTuple):
    hint: Move | None
    shown_hint: ShownMove
    verdict: Verdict | None


def help_for(game: Game) -> Help:
    """The best move now, and the verdict on the last one."""
    if not game.is_practice:
        raise ValueError("A ranked game gets no help.")
    hint = strategy.best_move(game.position) if game.is_open else None
    step = _last_step(game)
    return Help(hint, shown(game.position, hint), _verdict(step, _rounded(step.loss)) if step else None)


def _last_step(game: Game) -> Step | None:
    if not game.last_move:
        return None
    if game.accepted:
        return Step(Position(game.dice, game.rolls_left), Accept(Figure(game.slip[-1][1])))
    before = game.rolls.get(number=game.position.roll_number - 1).turn
    position = Position(before.dice, game.rolls_left + 1, accepted=before.figure is not None)
    return Step(position, Hold(frozenset(game.held)))
