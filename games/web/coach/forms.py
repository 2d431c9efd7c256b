"""Which two games to lay side by side."""

from django import forms

COACH = "coach"


class ComparisonForm(forms.Form):
    game = forms.SlugField(max_length=32)
    against = forms.SlugField(max_length=32)
    """A game's id, or `COACH`."""
