"""What the table shows of a game, ready for its template."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.display.figure_guide import GUIDES, RARE
from games.display.names import isolated
from games.display.table.positions import ShownPosition
from games.models import Game, SlipLine
from games.rules import basics
from games.rules.basics import Basics
from games.rules.dice import POSITIONS
from games.rules.figures import Figure
from games.rules.position import ROLLS

LAST_ROLLS = 3
DEADLINE_NEAR = timedelta(hours=2)
BASICS_IN_WORDS = {
    Basics.HOLDING: gettext_lazy("Roll throws only the dice that you do not hold. A game has 20 rolls."),
    Basics.RELEASING: gettext_lazy("Held dice stay as they are, until you tap them again to let them go."),
    Basics.TAKING: gettext_lazy(
        "A figure! Tap it to take its points. That costs no roll, but you then start over with all six dice."
    ),
    Basics.ROLLING_AFRESH: gettext_lazy("The points are yours. Now roll all six, and build the next figure."),
}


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
            taken=Figure(self.taken.figure) if self.taken else None,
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
    def track(self) -> tuple[str, ...]:
        """What became of each of the 20 rolls: "scored", "spent", or "" for one that is still to come."""
        scored = {number for number, _figure, _points in self.game.slip}
        made = [
            "scored" if number in scored else "spent" for number in range(1, ROLLS - self.game.rolls_left + 1)
        ]
        return (*made, *[""] * self.game.rolls_left)

    @property
    def shows_deadline(self) -> bool:
        """Whether the deadline of a day's dice is near enough to mention."""
        deal = self.game.deal
        return (
            deal is not None
            and deal.closes_at is not None
            and deal.closes_at - timezone.now() < DEADLINE_NEAR
        )

    @property
    def changes_slip(self) -> bool:
        """Whether the answer must bring the slip. A refused move may come from a tab with an old one."""
        return self.game.accepted or not self.just_moved

    @cached_property
    def subtitle(self) -> str:
        game = self.game
        if game.is_practice:
            return _("practice")
        if game.deal and game.deal.day:
            return _("The dice of %(date)s") % {"date": date_format(game.deal.day, _("j M Y"))}
        return _("Round %(number)s") % {"number": game.deal.number} if game.deal else ""

    @cached_property
    def _basic(self) -> Basics:
        game = self.game
        if not game.untaught:
            return Basics.NONE
        return basics.due(Basics(game.untaught), game.position, has_held=bool(game.held))

    @property
    def teaches_holding(self) -> bool:
        return self._basic is Basics.HOLDING

    @property
    def shows_what_to_aim_at(self) -> bool:
        """Whether dice with no figure get examples of some. They do until the player has held and taken."""
        return bool(self.game.untaught & (Basics.HOLDING | Basics.TAKING))

    @cached_property
    def prompt(self) -> str:
        """The line under Roll. A player who knows the game is told only that the last roll has come."""
        if not self.game.rolls_left:
            return _("That was the last roll. Take your last figure!")
        return str(BASICS_IN_WORDS.get(self._basic, ""))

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
        return f"{news} {counts}"


def _named(figure: str, points: int) -> str:
    return f"{GUIDES[figure].name} ({points})"
