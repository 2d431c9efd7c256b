"""The lesson of a closed round, made of its players' own moves. It names nobody."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import fmean
from threading import Lock
from typing import NamedTuple

from django.db.models import Case, When
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.charts import fitted_bands
from games.display.coach.advice import ADVICE_ON, Advice
from games.display.coach.comparison import coach_side
from games.display.coach.explanations import Explanation, option
from games.display.coach.grid import Grid
from games.display.coach.moves import ShownMove
from games.display.spreads import Band
from games.models import Deal, Game, turns_of
from games.rules import moments, odds, review, strategy
from games.rules.moments import Moment
from games.rules.review import Step

MOMENTS_SHOWN = 3
MISTAKES_SHOWN = 2
USUAL_HOLD = (5, 5, 6, 6)
"""The grid's hold for a class that never held four dice."""
_working_out = Lock()


class ShownMoment(NamedTuple):
    moment: Moment

    @property
    def faces(self) -> str:
        return "".join(str(face) for face in self.moment.position.dice)

    @property
    def explanation(self) -> Explanation:
        """The best move, and then the commonest wrong ones. Each says how many players chose it."""
        position, choices = self.moment.position, self.moment.choices
        best = Step(position, strategy.best_move(position))
        options = [option(best, f"{_('Best move')} · {_chosen_by(self._chose_the_best)}")]
        return Explanation(options + [option(step, _chosen_by(choices[step])) for step in self._mistakes])

    @property
    def others(self) -> int:
        """The number of players whose moves are not shown."""
        choices = self.moment.choices
        return self.moment.faced - self._chose_the_best - sum(choices[step] for step in self._mistakes)

    @property
    def _chose_the_best(self) -> int:
        return sum(players for step, players in self.moment.choices.items() if not step.loss)

    @property
    def _mistakes(self) -> list[Step]:
        return self.moment.mistakes[:MISTAKES_SHOWN]


def _chosen_by(players: int) -> str:
    return ngettext("%(count)s player", "%(count)s players", players) % {"count": players}


class Habit(NamedTuple):
    advice: Advice
    points_a_game: int

    @property
    def example(self) -> ShownMove:
        return ADVICE_ON[self.advice.rules[-1]].example


class Averages(NamedTuple):
    """The averages of the finished games, in whole points that add up."""

    par: int
    lost: int
    score: int

    @property
    def signed_luck(self) -> str:
        return f"{self.score - self.par + self.lost:+}".replace("-", "\N{MINUS SIGN}")


class Findings(NamedTuple):
    moments: list[ShownMoment]
    shared_a_moment: bool
    """Whether enough players ever faced the same dice, even if none of them went wrong there."""
    habit: Habit | None
    grid: Grid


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
        """The score that the chart marks: the coach's, or par if everyone had dice of their own."""
        return round(strategy.par()) if self.coach_score is None else self.coach_score

    @cached_property
    def bands(self) -> list[Band]:
        return fitted_bands([points for points, *_others in self._results], self.marked)

    @property
    def tallest_band(self) -> int:
        return max(band.players for band in self.bands)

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

    @property
    def why_no_moment(self) -> str:
        if not self.players:
            return _("Nobody played this round.")
        if self.findings.shared_a_moment:
            return _("Wherever three or more players had the same dice, all of them chose the best move.")
        if self.deal.secret:
            return _(
                "A moment needs three players who chose a move with the same dice, and this round had none."
            )
        return _(
            "Everyone had their own dice, and no three players met the same ones. Try a round on shared dice."
        )


@lru_cache(maxsize=64)
def _findings_in(slugs: frozenset[str]) -> Findings:
    """Studies these games. The result is kept, since ended games never change and a class asks at once."""
    games = list(Game.objects.filter(slug__in=slugs).only("pk"))
    steps = [step for turns in turns_of(games).values() for step in review.steps_of(turns)]
    shared = moments.shared_moments(steps)
    costly = [ShownMoment(moment) for moment in shared if moment.mistakes][:MOMENTS_SHOWN]
    costliest = moments.costliest_habit(steps)
    habit = Habit(Advice(costliest.kind), round(costliest.lost / len(games))) if costliest else None
    return Findings(costly, bool(shared), habit, _grid_of(moments.holds_of_four(steps)))


def _grid_of(holds: Counter[strategy.Kept]) -> Grid:
    """Chooses the commonest hold. One that always makes a figure leaves little to count, so it is last."""
    hold = max(
        holds, key=lambda kept: (odds.of_holding(kept).chance < 1, holds[kept], kept), default=USUAL_HOLD
    )
    return Grid(hold, holds[hold])
