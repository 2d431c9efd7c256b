"""A closed round's lesson. It names nobody."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import fmean
from threading import Lock
from typing import NamedTuple

from django.db.models import Case, When

from games.display.coach.advice import ADVICE_ON, Advice
from games.display.coach.comparison import coach_side
from games.display.coach.explanations import Explanation
from games.display.coach.moves import ShownMove, shown
from games.display.spreads import Band, bands_of
from games.models import Deal, Game, turns_of
from games.rules import grades, moments, review, strategy
from games.rules.moments import Moment

CHOICES_SHOWN = 3
_working_out = Lock()


class CommonMove(NamedTuple):
    move: ShownMove
    players: int
    loss: float

    @property
    def is_mistake(self) -> bool:
        return grades.is_mistake(self.loss)


class ShownMoment(NamedTuple):
    moment: Moment

    @property
    def faces(self) -> str:
        return "".join(str(face) for face in self.moment.position.dice)

    @property
    def choices(self) -> list[CommonMove]:
        """The commonest."""
        common = self.moment.choices.most_common(CHOICES_SHOWN)
        return [CommonMove(shown(step.position, step.move), players, step.loss) for step, players in common]

    @property
    def others(self) -> int:
        return self.moment.faced - sum(choice.players for choice in self.choices)

    @property
    def explanation(self) -> Explanation:
        """Of the choice that lost most in all."""
        choices = self.moment.choices
        return Explanation(max(choices, key=lambda step: step.loss * choices[step]))


class Habit(NamedTuple):
    advice: Advice
    points_a_game: int


class Averages(NamedTuple):
    """Of the finished games, in whole points that add up."""

    par: int
    lost: int
    score: int

    @property
    def luck(self) -> int:
        return self.score - self.par + self.lost


class Findings(NamedTuple):
    moments: list[ShownMoment]
    habit: Habit | None


@dataclass
class Lesson:
    deal: Deal

    @cached_property
    def _results(self) -> list[tuple[int, float, bool, str | None]]:
        """The points, the loss, whether it was finished and the game's id, for each result with a place."""
        counting = Case(When(game__counts=True, then="game__slug"))
        return list(
            self.deal.results.filter(struck=False).values_list("points", "lost", "finished", counting)
        )

    @property
    def players(self) -> int:
        return len(self._results)

    @cached_property
    def coach_score(self) -> int | None:
        return coach_side(bytes(self.deal.secret)).score if self.deal.secret else None

    @property
    def marked(self) -> int:
        """On their own dice the coach has no game, and par is marked."""
        return round(strategy.par()) if self.coach_score is None else self.coach_score

    @cached_property
    def bands(self) -> list[Band]:
        return bands_of(Counter(points for points, *_others in self._results), self.marked)

    @property
    def tallest_band(self) -> int:
        return max(band.players for band in self.bands) or 1

    @cached_property
    def averages(self) -> Averages | None:
        whole = [(points, lost) for points, lost, finished, _slug in self._results if finished]
        if not whole:
            return None
        scores, losses = zip(*whole, strict=True)
        return Averages(round(strategy.par()), round(fmean(losses)), round(fmean(scores)))

    @cached_property
    def findings(self) -> Findings:
        with _working_out:
            return _findings_in(frozenset(slug for *_others, slug in self._results if slug))


@lru_cache(maxsize=64)
def _findings_in(slugs: frozenset[str]) -> Findings:
    """Ended games never change, and a whole class may ask at once."""
    games = list(Game.objects.filter(slug__in=slugs).only("pk"))
    steps = [step for turns in turns_of(games).values() for step in review.steps_of(turns)]
    costliest = moments.costliest_habit(steps)
    habit = Habit(ADVICE_ON[costliest.kind], round(costliest.lost / len(games))) if costliest else None
    return Findings([ShownMoment(moment) for moment in moments.costliest_moments(steps)], habit)
