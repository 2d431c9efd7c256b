"""The fields of the coach's pages."""

from random import randrange

from django import forms
from django.utils.translation import gettext_lazy as _

from games.display.coach.grid import MOST_THROWS, Grid, Trial
from games.web.forms import Form, one_message

COACH = "coach"
SEEDS = 10**9


class ComparisonForm(forms.Form):
    """Which two games to lay side by side."""

    game = forms.SlugField(max_length=32)
    against = forms.SlugField(max_length=32)
    """A game's id, or `COACH`."""


class TrialForm(Form):
    """How far the class has come in throwing the lesson's two dice."""

    seed = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=SEEDS - 1,
        error_messages=one_message(_("That is not the address of a series of throws.")),
    )
    throws = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=MOST_THROWS,
        error_messages=one_message(_("The number of throws must be from 0 to 20,000.")),
    )

    def trial(self, grid: Grid) -> Trial:
        """Returns the trial that the fields name. With no throws yet, it gets a new seed."""
        fields = self.checked()
        if fields["throws"]:
            return Trial(grid, fields["seed"] or 0, fields["throws"])
        return Trial(grid, randrange(SEEDS), 0)
