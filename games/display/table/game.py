"""What the table shows of a game, ready for its template."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.figure_guide import GUIDES, RARE
from games.display.names import isolated
from games.display.table.positions import ShownPosition
from games.domain.table import rivals
from games.models import Game, SlipLine
from games.rules.dice import POSITIONS
from games.rules.position import ROLLS

LAST_ROLLS = 3


class ShownSlipLine(NamedTuple):
    roll: str
    figure: str
    points: int


@dataclass
class Table:
    game: Game
    ticked: Collection[int] | None = None
    """What the player had ticked in a refused move. Otherwise the last roll's holds stay ticked."""
    just_moved: bool = False

    @cached_property
    def shown(self) -> ShownPosition:
        game = self.game
        just_rolled = self.just_moved and not game.accepted
        return ShownPosition(
            game.position,
            ticked=game.held if self.ticked is None else self.ticked,
            thrown=[at for at in POSITIONS if just_rolled and at not in game.held],
            is_open=game.is_open,
        )

    @cached_property
    def taken(self) -> SlipLine | None:
        """The figure that was accepted from these dice."""
        return self.game.slip_lines[-1] if self.game.accepted else None

    @property
    def celebrates(self) -> bool:
        return self.just_moved and self.taken is not None and self.taken.figure in RARE

    @property
    def is_nearly_over(self) -> bool:
        return self.game.is_open and self.game.rolls_left <= LAST_ROLLS

    @property
    def slip(self) -> list[ShownSlipLine]:
        label = _("roll %(number)d")
        return [
            ShownSlipLine(label % {"number": number}, figure, points)
            for number, figure, points in self.game.slip
        ]

    @cached_property
    def is_personal_best(self) -> bool:
        """A first game has beaten nothing, so it is none."""
        game = self.game
        if not (game.is_ranked and game.is_finished) or game.hidden:
            return False
        other_scores = rivals.best_games(game.player_id).exclude(pk=game.pk).values_list("score", flat=True)
        best_other = other_scores.first()
        return best_other is not None and game.score > best_other

    @property
    def title(self) -> str:
        game = self.game
        if game.is_open:
            return _("At the table")
        if game.is_finished:
            words = ngettext("%(name)s: %(points)s point", "%(name)s: %(points)s points", game.score)
        else:
            words = _("%(name)s: an unfinished game")
        return words % {"name": isolated(game.shown_name), "points": game.score}

    @property
    def share_text(self) -> str:
        game = self.game
        if not game.is_finished:
            text = _("%(name)s: an unfinished game of Kostky, stopped at roll %(roll)d")
        elif game.is_practice:
            text = ngettext(
                "%(name)s: %(points)s point in a practice game of Kostky",
                "%(name)s: %(points)s points in a practice game of Kostky",
                game.score,
            )
        else:
            text = ngettext(
                "%(name)s: %(points)s point in Kostky", "%(name)s: %(points)s points in Kostky", game.score
            )
        name = isolated(game.shown_name)
        return text % {"name": name, "points": game.score, "roll": game.position.roll_number}

    @property
    def announcement(self) -> str:
        """The table in words, for a screen reader."""
        game = self.game
        if self.taken:
            news = _("Taken: %(figure)s.") % {"figure": _named(self.taken.figure, self.taken.points)}
        else:
            offers = ", ".join(_named(offer.figure, offer.points) for offer in self.shown.offers)
            news = _("Dice: %(dice)s.") % {"dice": ", ".join(str(face) for face in game.dice)}
            news += " " + (_("On offer: %(figures)s.") % {"figures": offers} if offers else _("No figure."))
        counts = ngettext(
            "Score %(score)d, %(rolls)d roll left.", "Score %(score)d, %(rolls)d rolls left.", game.rolls_left
        ) % {"score": game.score, "rolls": game.rolls_left}
        return f"{news} {counts}" if self.shown.can_roll else f"{news} {counts} {self.next_step}"

    @property
    def next_step(self) -> str:
        game = self.game
        if game.deal_id and game.was_cut_short:
            return _why_cut_short(game)
        if not game.is_open:
            return _("The game is over.") if game.is_finished else _("This game was abandoned.")
        if not game.rolls_left:
            return _("That was the last roll. Take your last figure!")
        if game.rolls_left == 1:
            return _("One roll left. Make it count.")
        if game.accepted:
            return _("Scored. Now roll all six dice.")
        if self.shown.offers:
            return _("Tap a figure to take its points, or ignore it and roll on.")
        if game.rolls_left == ROLLS - 1:
            return _("Tap the dice that you want to keep, then roll the rest. Three alike already score.")
        return _("Tap the dice that you want to keep, then roll the rest.")


def _why_cut_short(game: Game) -> str:
    if not game.counts:
        return _("This game ended when two players were merged. The one that got further counts.")
    if game.is_daily:
        return _("That day’s dice closed before this game was over.")
    return _("The round closed before this game was over.")


def _named(figure: str, points: int) -> str:
    return f"{GUIDES[figure].name} ({points})"
