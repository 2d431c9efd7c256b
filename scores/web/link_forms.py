"""The forms of the private link."""

from enum import StrEnum

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.web.forms import FlagField, saying
from games.web.players.forms import PlayerForm, TextField
from scores.domain.private_links import NO_LINK


class History(StrEnum):
    """What becomes of the browser's current player when it opens another's link."""

    KEEP = "keep"
    MERGE = "merge"
    LEAVE = "leave"


class OwnLinkForm(PlayerForm):
    sign_out = FlagField(_("The field “sign_out” must be 1 or left out."))
    replacing = TextField()
    confirm = TextField()

    def clean(self) -> None:
        super().clean()
        ends_a_link = self.cleaned_data.get("replacing") not in (None, "", NO_LINK)
        if ends_a_link and self.cleaned_data.get("confirm") != "1":
            raise forms.ValidationError(_("Tick the box to confirm."))


class FollowLinkForm(PlayerForm):
    def __init__(self, data: QueryDict, *, must_choose: bool) -> None:
        super().__init__(data)
        self.fields["history"] = forms.ChoiceField(
            choices=[(history.value, "") for history in History],
            required=must_choose,
            error_messages=saying(_("Choose what happens to the games that this browser already has.")),
        )
