"""Two ended games side by side. One of them may be the coach's."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, zip_longest
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.display.coach.moves import ShownMove, shown
from games.models import Game
from games.rules import review
from games.rules.forks import Fork, decisive, forks
from games.rules.opponents import Opponent
from games.rules.position import ROLLS
from games.rules.replay import Turn


@dataclass
class Side:
    name: str
    turns: list[Turn]
    slug: str = ""
    """The game's id, which is empty for the coach's game."""

    @property
    def score(self) -> int:
        return sum(turn.points for turn in self.turns)

    @property
    def lost(self) -> int:
        return round(review.lost(self.turns))


class ScoredTurn(NamedTuple):
    turn: Turn
    score: int


class RollPair(NamedTuple):
    number: int
    cells: tuple[ScoredTurn | None, ScoredTurn | None]
    is_fork: bool


class MoveAtFork(NamedTuple):
    name: str
    step: review.Step

    @property
    def move(self) -> ShownMove:
        return shown(self.step.position, self.step.move)


class ShownFork(NamedTuple):
    number: int
    choices: tuple[MoveAtFork, MoveAtFork]
    gainer: str
    swing: int
    """The points that it brought the gainer, until the two parted again."""


@dataclass
class Comparison:
    one: Side
    other: Side
    has_same_dice: bool

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.one, self.other

    @cached_property
    def forks(self) -> list[Fork]:
        return forks(self.one.turns, self.other.turns) if self.has_same_dice else []

    @cached_property
    def first(self) -> ShownFork | None:
        return self._shown(self.forks[0]) if self.forks else None

    @cached_property
    def decisive(self) -> ShownFork | None:
        fork = decisive(self.forks, self.one.score - self.other.score)
        return self._shown(fork) if fork else None

    @property
    def telling(self) -> ShownFork | None:
        """The fork that the page shows first."""
        return self.decisive or self.first

    @property
    def ended_apart_at(self) -> int | None:
        """The last roll of the shorter game, if one was cut short before the other."""
        lengths = {len(self.one.turns), len(self.other.turns)}
        return min(lengths) if len(lengths) > 1 or min(lengths) < ROLLS else None

    @property
    def lines(self) -> list[RollPair]:
        parted = {fork.number for fork in self.forks}
        pairs = zip_longest(_cells(self.one), _cells(self.other))
        return [RollPair(number, cells, number in parted) for number, cells in enumerate(pairs, start=1)]

    def _shown(self, fork: Fork) -> ShownFork:
        choices = MoveAtFork(self.one.name, fork.one), MoveAtFork(self.other.name, fork.other)
        gainer = self.one if fork.swing > 0 else self.other
        return ShownFork(fork.number, choices, gainer.name, abs(fork.swing))


def side_of(game: Game) -> Side:
    return ended_side(game.shown_name, game.slug)


def ended_side(name: str, slug: str) -> Side:
    return Side(name, _turns_of_ended(slug), slug)


def coach_side(secret: bytes) -> Side:
    """Returns the coach's game on the dice of this secret.

    That game gives the dice away, so check `deals.may_see_dice` first.
    """
    return Side(_("Coach"), _coach_turns(bytes(secret)))


def _cells(side: Side) -> list[ScoredTurn]:
    scores = accumulate(turn.points for turn in side.turns)
    return [ScoredTurn(turn, score) for turn, score in zip(side.turns, scores, strict=True)]


@lru_cache(maxsize=512)
def _turns_of_ended(slug: str) -> list[Turn]:
    """Returns the turns of an ended game.

    They are cached, because they never change and the player's table asks for them with every poll.
    """
    return Game.objects.get(slug=slug).turns()


_coach_turns = lru_cache(maxsize=128)(Opponent.COACH.play)
