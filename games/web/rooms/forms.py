"""The forms of rooms and of today's dice. Who is asking is read by `sign_ins`."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.domain import nicknames
from games.domain.refusals import Refusal
from games.models import DiceKind
from games.web.forms import ActionForm, FlagField, saying

NOT_A_ROUND = _("The form does not say which round it means. Open the room again.")
NOT_A_FLAG = _("A switch of this form must be 1 or 0.")


class RoomNameField(forms.Field):
    def clean(self, value: str | None) -> str:
        try:
            return nicknames.clean_room_name(value or "")
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


def dice_field() -> forms.ChoiceField:
    message = _("The dice must be “same” or “own”.")
    return forms.ChoiceField(choices=DiceKind.choices, required=False, error_messages=saying(message))


def round_field() -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=10**9, error_messages=saying(NOT_A_ROUND))


class NewRoomForm(ActionForm):
    name = RoomNameField()
    dice = dice_field()
    form_id = forms.Field(required=False)


class NextRoundForm(ActionForm):
    after = round_field()
    confirm = FlagField(NOT_A_FLAG)
    play = FlagField(NOT_A_FLAG)


class CloseForm(ActionForm):
    round = round_field()
    confirm = FlagField(NOT_A_FLAG)


class LockForm(ActionForm):
    locked = FlagField(NOT_A_FLAG, required=True)


class RemoveForm(ActionForm):
    player = forms.RegexField(r"\A[0-9a-z]{1,12}\Z", error_messages=saying(_("Choose whom to remove.")))


class SettingsForm(ActionForm):
    name = RoomNameField()
    dice = dice_field()
    owner_starts = FlagField(NOT_A_FLAG)
    plays = FlagField(NOT_A_FLAG)

    def changes(self) -> dict[str, Any]:
        """Only the fields that were sent."""
        sent = {field: value for field, value in self.checked().items() if field in self.data}
        if not sent.get("dice"):
            sent.pop("dice", None)
        return sent


class DayForm(ActionForm):
    date = forms.DateField(
        input_formats=["%Y-%m-%d"],
        required=False,
        error_messages=saying(_("Write the date as YYYY-MM-DD.")),
    )
