"""The forms that start a game and move in it."""

from datetime import datetime

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.domain.table import races
from games.models import SOLO_MODES, Mode
from games.rules.dice import POSITIONS
from games.rules.figures import Figure
from games.rules.opponents import Opponent
from games.rules.position import Accept, Hold, Move
from games.web.forms import ActionForm, FlagField, one_message
from games.web.players.forms import TextField, WhoForm

NOBODY = "none"
"""The value of `opponent` that asks for a game with neither an opponent nor a rival."""


class StartForm(WhoForm):
    mode = forms.TypedChoiceField(
        choices=[(mode, mode) for mode in SOLO_MODES],
        coerce=Mode,
        empty_value=Mode.RANKED,
        required=False,
        error_messages=one_message(_("The mode must be “ranked” or “practice”.")),
    )
    restart = FlagField(_("The field “restart” must be 1 or left out."))
    replacing = TextField()
    rival = TextField()
    opponent = forms.ChoiceField(
        choices=[(value, "") for value in (*Opponent, NOBODY)],
        required=False,
        error_messages=one_message(
            _("The opponent must be “novice”, “sixes”, “pairs”, “highs”, “coach” or “none”.")
        ),
    )

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("opponent") and self.cleaned_data.get("rival"):
            raise forms.ValidationError(_("A game can have an opponent or a rival, but not both."))


class MoveForm(ActionForm):
    """The form of a move. Its field `move` names the state of the game that the player saw."""

    move = forms.RegexField(
        r"\A[0-9]{1,9}\Z",
        strip=False,
        error_messages=one_message(
            _("The field “move” is missing or is not a move's number. Please try again.")
        ),
    )

    def seen(self) -> int:
        return int(self.checked()["move"])

    def chosen(self) -> Move:
        raise NotImplementedError


class HoldField(forms.TypedMultipleChoiceField):
    def __init__(self) -> None:
        super().__init__(
            choices=[(position, "") for position in POSITIONS],
            coerce=int,
            required=False,
            error_messages=one_message(_("Each held die must be named once, by a number from 0 to 5.")),
        )

    def validate(self, value: list[str]) -> None:
        super().validate(value)
        if len(set(value)) < len(value):
            raise forms.ValidationError(self.error_messages["invalid"])


class FigureField(forms.TypedChoiceField):
    def __init__(self, *, required: bool = True) -> None:
        super().__init__(
            choices=[(figure.value, "") for figure in Figure],
            coerce=Figure,
            required=required,
            error_messages=one_message(_("There is no such figure.")),
        )


class RollForm(MoveForm):
    hold = HoldField()
    field_order = ["hold", "move"]

    def chosen(self) -> Hold:
        return Hold(frozenset(self.checked()["hold"]))


class AcceptForm(MoveForm):
    figure = FigureField()
    field_order = ["figure", "move"]

    def chosen(self) -> Accept:
        return Accept(self.checked()["figure"])


class DismissRacesForm(ActionForm):
    """The form that dismisses the news of races. `until` is when the latest one on the page ended."""

    until = forms.DateTimeField(
        error_messages=one_message(_("The field “until” must be as the page has it."))
    )

    def clean_until(self) -> datetime:
        until: datetime = self.cleaned_data["until"]
        return min(max(until, timezone.now() - races.NEWS_LASTS), timezone.now())
