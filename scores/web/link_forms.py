"""The forms for making a key, and for signing in with a key or a link."""

from enum import StrEnum

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.domain.players.keys import NO_KEY
from games.web.forms import ActionForm, FlagField, one_message
from games.web.players.forms import PlayerForm, TextField


class KeepOrMerge(StrEnum):
    """What becomes of the browser's current player when someone signs in there with a key or a link."""

    KEEP = "keep"
    MERGE = "merge"
    LEAVE = "leave"


class NewKeyForm(PlayerForm):
    sign_out = FlagField(_("The field “sign_out” must be 1 or left out."))
    replacing = TextField()
    confirm = TextField()

    def clean(self) -> None:
        super().clean()
        ends_a_key = self.cleaned_data.get("replacing") not in (None, "", NO_KEY)
        if ends_a_key and self.cleaned_data.get("confirm") != "1":
            raise forms.ValidationError(_("Tick the box to confirm."))


class KeyForm(ActionForm):
    key = forms.Field(error_messages=one_message(_("Type your key.")))


class KeepOrMergeForm(PlayerForm):
    def __init__(self, data: QueryDict, *, must_choose: bool) -> None:
        super().__init__(data)
        self.fields["history"] = forms.ChoiceField(
            choices=[(history.value, "") for history in KeepOrMerge],
            required=must_choose,
            error_messages=one_message(_("Choose what happens to the games that this browser already has.")),
        )
