"""What the coach makes of a player's recent games. It is for that player alone."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from statistics import mean
from typing import NamedTuple

from games.display.coach.advice import ADVICE_ON, Advice
from games.display.coach.summaries import ShownGrade
from games.domain.trainer import drills
from games.models import Mode, Player, turns_of
from games.rules.grades import grade_of, is_mistake
from games.rules.review import Step, steps_of
from games.rules.thumb import Rule

GAMES_JUDGED = 20
FEWEST_FOR_A_TREND = 4
UNAIDED_MODES = (Mode.RANKED, Mode.ROOM, Mode.DAILY)
"""A practice game may show only how well its player reads hints."""


class Habit(NamedTuple):
    advice: Advice
    """The rule that it breaks."""
    points_a_game: float


class Form(NamedTuple):
    """How well a run of games was played."""

    games: int
    lost_a_game: float

    @property
    def grade(self) -> ShownGrade:
        return ShownGrade(grade_of(self.lost_a_game))


@dataclass
class Habits:
    player: Player

    @cached_property
    def games(self) -> list[list[Step]]:
        """The steps of each game, the oldest game first."""
        games = list(drills.latest_finished(self.player).filter(mode__in=UNAIDED_MODES)[:GAMES_JUDGED])
        turns = turns_of(games)
        return [steps_of(turns[game.pk]) for game in reversed(games)]

    @cached_property
    def costliest(self) -> Habit | None:
        """None also for one whose cost is too small to show."""
        losses: dict[Rule, float] = defaultdict(float)
        for steps in self.games:
            for step in steps:
                rule = step.broken_rule
                if rule:
                    losses[rule] += step.loss
        if not losses:
            return None
        worst = max(losses, key=lambda rule: losses[rule])
        points_a_game = losses[worst] / len(self.games)
        return Habit(ADVICE_ON[worst], points_a_game) if is_mistake(points_a_game) else None

    @property
    def grades(self) -> list[int]:
        return [int(grade_of(lost)) for lost in self._lost]

    @property
    def earlier(self) -> Form | None:
        """The older half of the games, if there are enough to compare."""
        return _form(self._lost[: self._middle]) if self._middle else None

    @property
    def lately(self) -> Form:
        return _form(self._lost[self._middle :])

    @property
    def change(self) -> int:
        """How many stars the later games have gained on the earlier ones."""
        earlier = self.earlier
        return self.lately.grade.grade - earlier.grade.grade if earlier else 0

    @cached_property
    def _lost(self) -> list[float]:
        return [sum(step.loss for step in steps) for steps in self.games]

    @property
    def _middle(self) -> int:
        return len(self.games) // 2 if len(self.games) >= FEWEST_FOR_A_TREND else 0


def _form(losses: list[float]) -> Form:
    return Form(len(losses), mean(losses))
