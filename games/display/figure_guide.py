"""How the figures are named and explained to players."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.rules.dice import Dice
from games.rules.figures import Figure, offers, positions_of


@dataclass(frozen=True, slots=True)
class FigureGuide:
    figure: Figure
    name: str
    """The Czech name, used in every language."""
    english: str
    example: Dice
    description: StrOrPromise

    @property
    def example_points(self) -> int:
        return offers(self.example)[self.figure]

    @property
    def example_positions(self) -> tuple[int, ...]:
        return positions_of(self.figure, self.example)


_GUIDES = [
    (Figure.CISLA, "Čísla", "Numbers", "444412", _("Three or more alike. Only those dice count.")),
    (
        Figure.DVA_PLUS_TRI,
        "Dva plus tři",
        "Full house",
        "444665",
        _("A triple and a pair. Those five count."),
    ),
    (Figure.DVOJICE, "Dvojice", "Three pairs", "224455", _("Three different pairs.")),
    (Figure.TROJICE, "Trojice", "Two triples", "222555", _("Three of one face and three of another.")),
    (Figure.POKR, "Pokr", "Poker", "333355", _("Four alike and a pair.")),
    (Figure.PYRAMIDA, "Pyramida", "Pyramid", "555442", _("A triple, a lower pair and a still lower die.")),
    (
        Figure.VRHCAB,
        "Vrhcáb",
        "Inverted pyramid",
        "222446",
        _("A triple, a higher pair and a still higher die."),
    ),
    (Figure.POSTUPKA, "Postupka", "Straight", "123456", _("One of each face.")),
    (Figure.HIROSIMA, "Hirošima", "Hiroshima", "111116", _("Five ones and a six.")),
    (Figure.GENERAL, "Generál", "General", "555555", _("Six alike.")),
]

GUIDES: dict[str, FigureGuide] = {
    figure: FigureGuide(figure, name, english, tuple(int(face) for face in example), description)
    for figure, name, english, example, description in _GUIDES
}
RARE = {Figure.GENERAL, Figure.HIROSIMA, Figure.POSTUPKA}
"""Accepting one of these is celebrated."""
