"""What the table shows of a game, ready for its template."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.figure_guide import GUIDES, RARE
from games.models import Game, Status
from games.rules.figures import Figure, positions_of
from games.rules.position import ROLLS

OFFER_KEYS = "QWE"  # No hand offers more than three figures.
LAST_ROLLS = 3


class Offer(NamedTuple):
    figure: Figure
    points: int
    positions: str
    key: str


class Die(NamedTuple):
    position: str
    number: str
    face: str
    can_hold: bool
    ticked: bool
    thrown: bool


class Line(NamedTuple):
    number: int
    figure: str
    points: int


@dataclass
class Table:
    game: Game
    ticked: Collection[int] | None = None
    """What the player had ticked in a refused move. Otherwise the last roll's holds stay ticked."""
    just_moved: bool = False

    @cached_property
    def url(self) -> str:
        return self.game.get_absolute_url()

    @cached_property
    def can_roll(self) -> bool:
        return self.game.is_open and self.game.rolls_left > 0

    @cached_property
    def can_hold(self) -> bool:
        return self.can_roll and not self.game.accepted

    @cached_property
    def offers(self) -> list[Offer]:
        offers = self.game.position.offers if self.game.is_open else {}
        return [
            Offer(figure, points, "".join(map(str, positions_of(figure, self.game.dice))), key)
            for (figure, points), key in zip(offers.items(), OFFER_KEYS, strict=False)
        ]

    @cached_property
    def dice(self) -> list[Die]:
        game = self.game
        ticked = game.held if self.ticked is None else self.ticked
        rolled = self.just_moved and not game.accepted
        return [
            Die(
                str(at),
                str(at + 1),
                str(face),
                self.can_hold,
                self.can_hold and at in ticked,
                rolled and at not in game.held,
            )
            for at, face in enumerate(game.dice)
        ]

    @property
    def slip(self) -> list[Line]:
        return [Line(*line) for line in self.game.slip]

    @cached_property
    def taken(self) -> tuple[int, str, int] | None:
        """The slip's line for the figure accepted from these dice."""
        return tuple(self.game.slip[-1]) if self.game.accepted else None

    @property
    def celebrates(self) -> bool:
        return self.just_moved and self.taken is not None and self.taken[1] in RARE

    @property
    def is_nearly_over(self) -> bool:
        return self.game.is_open and self.game.rolls_left <= LAST_ROLLS

    @property
    def announcement(self) -> str:
        """The table in words, for a screen reader."""
        game = self.game
        if self.taken:
            news = _("Taken: %(figure)s.") % {"figure": _named(*self.taken[1:])}
        else:
            offers = ", ".join(_named(offer.figure, offer.points) for offer in self.offers)
            news = _("Dice: %(dice)s.") % {"dice": ", ".join(die.face for die in self.dice)}
            news += " " + (_("On offer: %(figures)s.") % {"figures": offers} if offers else _("No figure."))
        counts = ngettext(
            "Score %(score)d, %(rolls)d roll left.", "Score %(score)d, %(rolls)d rolls left.", game.rolls_left
        ) % {"score": game.score, "rolls": game.rolls_left}
        return f"{news} {counts}" if self.can_roll else f"{news} {counts} {self.next_step}"

    @property
    def next_step(self) -> str:
        game = self.game
        if not game.is_open:
            return _("The game is over.") if game.status == Status.FINISHED else _("This game was abandoned.")
        if not game.rolls_left:
            return _("That was the last roll. Take your last figure!")
        if game.rolls_left == 1:
            return _("One roll left. Make it count.")
        if game.accepted:
            return _("Written down. Now roll all six dice.")
        if self.offers:
            return _("Tap a figure to take its points, or ignore it and roll on.")
        if game.rolls_left == ROLLS - 1:
            return _("Tap the dice that you want to keep, then roll the rest. Three alike already score.")
        return _("Tap the dice that you want to keep, then roll the rest.")


def _named(figure: str, points: int) -> str:
    return f"{GUIDES[figure].name} ({points})"
