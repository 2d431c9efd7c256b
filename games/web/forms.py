"""The base classes and fields of the site's forms. A malformed field is refused with its cause."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.domain import nicknames
from games.domain.refusals import Refusal


def one_message(message: StrOrPromise) -> dict[str, StrOrPromise]:
    """Returns `error_messages` for a field that answers every kind of fault with this one message."""
    codes = ["required", "invalid", "invalid_choice", "min_value", "max_value"]
    return dict.fromkeys(codes, message)


class Form(forms.Form):
    def checked(self) -> dict[str, Any]:
        """Returns the cleaned fields, or raises a `Refusal` with the first error."""
        if not self.is_valid():
            first_errors = next(iter(self.errors.values()))
            raise Refusal(str(first_errors[0]))
        return self.cleaned_data


def valid_fields(form: forms.Form) -> dict[str, Any]:
    """Returns the form's valid fields, and ignores the malformed ones."""
    form.is_valid()
    return form.cleaned_data


class ActionForm(Form):
    """A form that changes something. It refuses a field that is sent twice, where Django takes the last."""

    def clean(self) -> None:
        for name, field in self.fields.items():
            is_repeated = len(self.data.getlist(name)) > 1  # type: ignore[attr-defined]
            if is_repeated and not isinstance(field, forms.MultipleChoiceField):
                self.errors.pop(name, None)
                self.add_error(
                    name, gettext("The field “%(field)s” was sent more than once.") % {"field": name}
                )


class FlagField(forms.ChoiceField):
    """A field that is true for 1, and false for 0 or when left out. Django's BooleanField reads 0 as true."""

    def __init__(self, message: StrOrPromise, *, required: bool = False) -> None:
        super().__init__(
            choices=[("0", ""), ("1", "")], required=required, error_messages=one_message(message)
        )

    def clean(self, value: str | None) -> bool:
        return bool(super().clean(value) == "1")


class NicknameField(forms.Field):
    def clean(self, value: str | None) -> str:
        try:
            return nicknames.clean(value or "")
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class ConfirmForm(ActionForm):
    """A checkbox whose value is the shown player's tag, so that an old page cannot act on another player."""

    def __init__(self, data: QueryDict, tag: str) -> None:
        super().__init__(data)
        self.fields["confirm"] = forms.ChoiceField(
            choices=[(tag, "")], error_messages=one_message(_("Tick the box to confirm."))
        )
