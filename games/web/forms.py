"""The forms of the game. Whatever is malformed is refused with a message that names the cause."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.domain import nicknames
from games.domain.refusals import Refusal
from games.rules.dice import POSITIONS
from games.rules.figures import Figure
from games.rules.position import Accept, Hold, Move


def saying(message: StrOrPromise) -> dict[str, StrOrPromise]:
    """A field's `error_messages`, where one sentence serves for every fault."""
    codes = ["required", "invalid", "invalid_choice", "min_value", "max_value"]
    return dict.fromkeys(codes, message)


class Form(forms.Form):
    def checked(self) -> dict[str, Any]:
        """The cleaned fields. Raises a `Refusal` with the first error."""
        if not self.is_valid():
            first_errors = next(iter(self.errors.values()))
            raise Refusal(str(first_errors[0]))
        return self.cleaned_data


def valid_fields(form: forms.Form) -> dict[str, Any]:
    """The cleaned fields of a form whose malformed ones are to be ignored."""
    form.is_valid()
    return form.cleaned_data


class ActionForm(Form):
    """A form that changes something. It refuses a repeated field, of which Django would take the last."""

    def clean(self) -> None:
        for name, field in self.fields.items():
            is_repeated = len(self.data.getlist(name)) > 1  # type: ignore[attr-defined]
            if is_repeated and not isinstance(field, forms.MultipleChoiceField):
                self.errors.pop(name, None)
                self.add_error(
                    name, gettext("The field “%(field)s” was sent more than once.") % {"field": name}
                )


class FlagField(forms.ChoiceField):
    """1 or 0, and 0 if it is left out. Django's BooleanField would read 0 as a ticked box."""

    def __init__(self, message: StrOrPromise, *, required: bool = False) -> None:
        super().__init__(choices=[("0", ""), ("1", "")], required=required, error_messages=saying(message))

    def clean(self, value: str | None) -> bool:
        return bool(super().clean(value) == "1")


class NicknameField(forms.Field):
    def clean(self, value: str | None) -> str:
        try:
            return nicknames.clean(value or "")
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class MoveForm(ActionForm):
    """`move` names the state that the player saw."""

    move = forms.RegexField(
        r"\A[0-9]{1,9}\Z",
        strip=False,
        error_messages=saying(_("The field “move” is missing or is not a move's number. Please try again.")),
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
            error_messages=saying(_("Each held die must be named once, by a number from 0 to 5.")),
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
            error_messages=saying(_("There is no such figure.")),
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


class ConfirmForm(ActionForm):
    """The tag names the player who was shown, so an old page cannot act on another."""

    def __init__(self, data: QueryDict, tag: str) -> None:
        super().__init__(data)
        self.fields["confirm"] = forms.ChoiceField(
            choices=[(tag, "")], error_messages=saying(_("Tick the box to confirm."))
        )
