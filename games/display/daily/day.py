"""One day's dice, as one visitor sees them. Nothing here reads the games of other players."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.display.coach.comparison import Comparison, Side, coach_side, ended_side
from games.display.spreads import Band, bands_of
from games.domain import deals
from games.domain.daily import days
from games.domain.deals import DONE, PLAYING, WAITING
from games.models import Deal, Game, Player, Status
from games.rules import dice, review
from games.rules.grades import Quality

SQUARES = {Quality.BEST: "🟩", Quality.SLIP: "🟨", Quality.MISTAKE: "🟧", Quality.BLUNDER: "🟥"}
SQUARES_IN_A_ROW = 10
LEGEND = {
    Quality.BEST: gettext_lazy("best move"),
    Quality.SLIP: gettext_lazy("small slip"),
    Quality.MISTAKE: gettext_lazy("mistake"),
    Quality.BLUNDER: gettext_lazy("blunder"),
}


@dataclass
class Day:
    on: date
    viewer: Player | None
    link: str = ""
    """The public address of today's dice, for sharing."""

    @cached_property
    def deal(self) -> Deal | None:
        return days.deal_of(self.on)

    @cached_property
    def game(self) -> Game | None:
        return deals.game_of(self.deal, self.viewer) if self.deal else None

    @cached_property
    def is_today(self) -> bool:
        return self.on == days.today()

    @property
    def state(self) -> str:
        if self.game is None:
            return WAITING
        return PLAYING if self.game.is_open else DONE

    @cached_property
    def streak(self) -> int:
        return days.streak(self.viewer) if self.viewer else 0

    @property
    def before(self) -> date | None:
        """The nearest earlier day on which somebody played."""
        return Deal.objects.filter(day__lt=self.on).order_by("-day").values_list("day", flat=True).first()

    @property
    def after(self) -> date:
        later = Deal.objects.filter(day__gt=self.on).order_by("day").values_list("day", flat=True).first()
        return later or days.today()

    @cached_property
    def unfinished(self) -> Game | None:
        """Yesterday's game, in the hour after midnight in which it can still be finished."""
        deal = days.deal_of(self.on - days.DAY) if self.is_today and self.viewer else None
        game = deals.game_of(deal, self.viewer) if deal else None
        return game if game and game.status == Status.PLAYING else None

    @property
    def ends_at(self) -> datetime:
        return days.end_of(self.on)

    # The results.

    @cached_property
    def scores(self) -> dict[int, int]:
        """How many players finished with each score."""
        return dict(self.deal.scores.filter(count__gt=0).values_list("points", "count")) if self.deal else {}

    @property
    def players(self) -> int:
        return sum(self.scores.values())

    @property
    def shows_spread(self) -> bool:
        return self.players > 0 and (self.state == DONE or not self.is_today)

    @property
    def place(self) -> int | None:
        """The viewer's place among those who have finished. Equal scores share a place."""
        game, viewer = self.game, self.viewer
        if game is None or not game.is_finished or viewer is None or viewer.banned:
            return None
        return 1 + sum(count for points, count in self.scores.items() if points > game.score)

    @cached_property
    def bands(self) -> list[Band]:
        """The histogram's ranges of scores, the highest first."""
        return bands_of(self.scores, self.game.score if self.game and self.place else None)[::-1]

    @property
    def tallest_band(self) -> int:
        return max(band.players for band in self.bands) or 1

    @cached_property
    def coach(self) -> Side | None:
        deal = self.deal
        if deal and deal.secret and deals.may_see_dice(deal, self.game):
            return coach_side(bytes(deal.secret))
        return None

    @cached_property
    def comparison(self) -> Comparison | None:
        if self.game is None or self.state != DONE or self.coach is None:
            return None
        return Comparison(ended_side(self.game.public_nickname, self.game.slug), self.coach, True)

    @property
    def commitment(self) -> str:
        return dice.commitment(bytes(self.deal.secret)) if self.deal and self.deal.secret else ""

    @property
    def revealed_secret(self) -> str:
        deal = self.deal
        return bytes(deal.secret).hex() if deal and deal.secret and not deal.is_sealed else ""

    @property
    def share_text(self) -> str:
        """The result as text for a chat. A square tells how good a decision was, and nothing of its dice."""
        if self.comparison is None:
            return ""
        own, coach = self.comparison.sides
        heading = _("Kostky, the dice of %(date)s") % {"date": date_format(self.on, _("j M Y"))}
        result = ngettext(
            "%(points)d point, the coach %(coach)d", "%(points)d points, the coach %(coach)d", own.score
        ) % {"points": own.score, "coach": coach.score}
        if self.game and not self.game.is_finished:
            result += " " + _("(unfinished)")
        squares = "".join(SQUARES[quality] for quality in self.qualities)
        rows = [squares[at : at + SQUARES_IN_A_ROW] for at in range(0, len(squares), SQUARES_IN_A_ROW)]
        return "\n".join([heading, result, *rows, self.link])

    @cached_property
    def qualities(self) -> list[Quality]:
        """How good each of the viewer's moves was, once their game has ended."""
        return (
            [step.quality for step in review.steps_of(self.comparison.one.turns)] if self.comparison else []
        )

    @property
    def legend(self) -> list[tuple[Quality, str, int]]:
        """Each kind of square, with its name and the number of the viewer's moves of that kind."""
        return [(quality, str(name), self.qualities.count(quality)) for quality, name in LEGEND.items()]

    @property
    def beats_coach(self) -> bool:
        return bool(self.game and self.game.is_finished and self.coach and self.game.score > self.coach.score)

    @property
    def outcome(self) -> str:
        """How the viewer's ended game went against the coach."""
        assert self.game
        assert self.coach
        if not self.game.is_finished:
            return _("That day’s dice closed before this game was over.")
        if self.game.score == self.coach.score:
            return _("Level with the coach.")
        return _("That beats the coach!") if self.beats_coach else _("The coach wins this one.")
