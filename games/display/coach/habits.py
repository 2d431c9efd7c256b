"""What the coach makes of a player's recent games. It is for that player alone."""

from dataclasses import dataclass
from functools import cached_property
from statistics import mean
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.display.charts import FEWEST_POINTS, Chart, chart_of_games
from games.display.coach.advice import Advice
from games.domain.coach import coached_games
from games.models import UNAIDED_MODES, Game, Player, turns_of
from games.rules import moments
from games.rules.grades import Grade, grade_of
from games.rules.review import Step, steps_of

GAMES_JUDGED = 20
FEWEST_FOR_A_TREND = 4


class ShownHabit(NamedTuple):
    advice: Advice
    """The rules that would put it right."""
    points_a_game: int
    game: Game
    step: Step
    """Its costliest mistake, which was made in `game`."""


@dataclass
class Habits:
    player: Player

    @cached_property
    def games(self) -> dict[Game, list[Step]]:
        """The steps of each game that is judged, with the oldest game first.

        Practice games are left out, because they may show only how well the player reads hints.
        """
        unaided = coached_games.latest_finished(self.player).filter(mode__in=UNAIDED_MODES)
        games = list(unaided[:GAMES_JUDGED])
        turns = turns_of(games)
        return {game: steps_of(turns[game.pk]) for game in reversed(games)}

    @cached_property
    def costliest(self) -> ShownHabit | None:
        """The costliest habit, or None if it would not show as a whole point a game."""
        game_of = {step: game for game, steps in self.games.items() for step in steps}
        habit = moments.costliest_habit(step for steps in self.games.values() for step in steps)
        points_a_game = round(habit.lost / len(self.games)) if habit else 0
        if habit is None or not points_a_game:
            return None
        return ShownHabit(Advice(habit.kind), points_a_game, game_of[habit.steps[0]], habit.steps[0])

    @property
    def grade(self) -> Grade:
        """The grade of the later half of the games, or of all while they are too few for a trend."""
        return grade_of(mean(self.losses[self._middle :]))

    @property
    def trend(self) -> str:
        if not self._middle:
            return ""
        earlier = grade_of(mean(self.losses[: self._middle]))
        if self.grade == earlier:
            return _("Your grade is steady.")
        return _("Your grade is going up.") if self.grade > earlier else _("Your grade has slipped.")

    @cached_property
    def losses(self) -> list[float]:
        return [sum(step.loss for step in steps) for steps in self.games.values()]

    @cached_property
    def chart(self) -> Chart | None:
        return chart_of_games(list(self.games), self.losses, 0) if len(self.games) >= FEWEST_POINTS else None

    @property
    def _middle(self) -> int:
        return len(self.games) // 2 if len(self.games) >= FEWEST_FOR_A_TREND else 0
