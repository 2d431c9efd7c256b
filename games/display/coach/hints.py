"""The coach's help in a game that gives hints."""

from typing import NamedTuple

from games.display.coach.moves import ShownMove, shown
from games.models import Game
from games.rules import strategy
from games.rules.figures import Figure
from games.rules.position import Accept, Hold, Move, Position
from games.rules.review import Step


class Help(NamedTuple):
    hint: Move | None
    shown_hint: ShownMove
    last_step: Step | None


def help_for(game: Game) -> Help:
    """Returns the best move now, and the last move for the coach to judge."""
    if not game.gives_hints:
        raise ValueError("This kind of game gets no help.")
    hint = strategy.best_move(game.position) if game.is_open else None
    return Help(hint, shown(game.position, hint), _last_step(game))


def _last_step(game: Game) -> Step | None:
    if not game.last_move:
        return None
    if game.accepted:
        return Step(Position(game.dice, game.rolls_left), Accept(Figure(game.slip_lines[-1].figure)))
    before = game.rolls.get(number=game.position.roll_number - 1).turn
    position = Position(before.dice, game.rolls_left + 1, accepted=before.figure is not None)
    return Step(position, Hold(frozenset(game.held)))
