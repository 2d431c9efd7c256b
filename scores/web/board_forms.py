"""The forms that say which page of a board, or of a player's games, is asked for."""

from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from games.web.forms import Form, one_message
from scores.boards.board import Cursor, View
from scores.models.periods import Period


class IsoDateField(forms.DateField):
    def strptime(self, value: str, format: str) -> date:
        """Accepts only a date such as 2026-03-09. Django's own method would also accept 2026-3-9."""
        return date.fromisoformat(value)


class BoardForm(Form):
    """Chooses which board to show."""

    period = forms.TypedChoiceField(
        choices=Period.choices,
        coerce=Period,
        empty_value=Period.ALL,
        required=False,
        error_messages=one_message(_("The period must be all, month, week or today.")),
    )
    view = forms.TypedChoiceField(
        choices=View.choices,
        coerce=View,
        empty_value=View.GAMES,
        required=False,
        error_messages=one_message(_("The view must be games or players.")),
    )
    date = IsoDateField(
        input_formats=["%Y-%m-%d"],
        validators=[MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
        required=False,
        error_messages=one_message(_("The date must be a real day, written as YYYY-MM-DD.")),
    )

    def chosen(self) -> dict[str, Any]:
        """Returns the arguments for a `Leaderboard`. Raises a `Refusal` that names a bad field."""
        fields = self.checked()
        return {"period": fields["period"], "view": fields["view"], "day": fields["date"]}


class CursorField(forms.RegexField):
    def __init__(self) -> None:
        message = _("The fields “after” and “before” must be as the link to another page has them.")
        super().__init__(r"\A[0-9]{1,4}\.[0-9]{1,18}\Z", required=False, error_messages=one_message(message))

    def clean(self, value: str | None) -> Cursor | None:
        text = super().clean(value)
        if not text:
            return None
        points, entry_id = text.split(".")
        return Cursor(int(points), int(entry_id))


class BoardPageForm(Form):
    """Chooses the row at which to open a board."""

    after = CursorField()
    before = CursorField()
    around = forms.RegexField(
        r"\A[-\w]{1,32}\Z",
        required=False,
        error_messages=one_message(_("The field “around” must be a game’s id.")),
    )


class HistoryPageForm(forms.Form):
    """Chooses where to open a player's games. A malformed field is ignored, which shows the latest games."""

    before = forms.IntegerField(min_value=0, max_value=10**18, required=False)
    only = forms.ChoiceField(choices=[("unentered", "")], required=False)
