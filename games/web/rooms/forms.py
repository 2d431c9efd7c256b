"""The forms of rooms. Who is asking is read by `viewers`."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.domain import nicknames
from games.domain.refusals import Refusal
from games.domain.rooms import rounds, seasons
from games.models import DiceKind, RoomKind
from games.web.forms import ActionForm, FlagField, Form, NicknameField, one_message

NOT_A_ROUND = _("The form does not say which round it means. Open the room again.")
NOT_A_SEASON = _("The form does not say which season it means. Open the room again.")
NO_MEMBER = _("Choose a member.")
BAD_BEST = _("The number of scores that count must be from 1 to the number of rounds.")
NOT_A_FLAG = _("A switch of this form must be 1 or 0.")


class RoomNameField(forms.Field):
    def clean(self, value: str | None) -> str:
        try:
            return nicknames.clean_room_name(value or "")
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


def dice_field() -> forms.ChoiceField:
    message = _("The dice must be “same” or “own”.")
    return forms.ChoiceField(choices=DiceKind.choices, required=False, error_messages=one_message(message))


def kind_field() -> forms.ChoiceField:
    message = _("The kind must be “friends” or “class”.")
    return forms.ChoiceField(choices=RoomKind.choices, required=False, error_messages=one_message(message))


def number_field(
    message: StrOrPromise, lowest: int = 0, highest: int = 10**9, *, required: bool = True
) -> forms.IntegerField:
    return forms.IntegerField(
        min_value=lowest, max_value=highest, required=required, error_messages=one_message(message)
    )


def minutes_field() -> forms.IntegerField:
    return number_field(_("A time limit has 1 to 60 whole minutes."), 1, rounds.LONGEST_LIMIT, required=False)


def tag_field(*, required: bool = True) -> forms.RegexField:
    return forms.RegexField(r"\A[0-9a-z]{1,12}\Z", required=required, error_messages=one_message(NO_MEMBER))


class NewRoomForm(ActionForm):
    name = RoomNameField()
    kind = kind_field()
    dice = dice_field()
    form_id = forms.Field(required=False)
    play = FlagField(NOT_A_FLAG)


class JoinForm(ActionForm):
    play = FlagField(NOT_A_FLAG)
    returning = FlagField(NOT_A_FLAG)
    was = tag_field(required=False)

    def is_returning(self) -> bool | None:
        """Returns the answer to "is that you, on another device?", or None if the form gives none."""
        return bool(self.checked()["returning"]) if self.data.get("returning") else None


class NextRoundForm(ActionForm):
    minutes = minutes_field()
    after = number_field(NOT_A_ROUND)
    confirm = FlagField(NOT_A_FLAG)
    play = FlagField(NOT_A_FLAG)


class CloseForm(ActionForm):
    round = number_field(NOT_A_ROUND)
    confirm = FlagField(NOT_A_FLAG)


class LockForm(ActionForm):
    locked = FlagField(NOT_A_FLAG, required=True)


class MemberForm(ActionForm):
    player = tag_field()
    ask = FlagField(NOT_A_FLAG)
    confirm = FlagField(NOT_A_FLAG)


class RenameForm(ActionForm):
    player = tag_field()
    name = NicknameField()


class SameForm(ActionForm):
    player = tag_field(required=False)
    was = tag_field(required=False)
    all = FlagField(NOT_A_FLAG)
    # The tags of the members whose claims the page listed beside its button for confirming all.
    listed = forms.Field(required=False)
    refuse = FlagField(NOT_A_FLAG)
    confirm = FlagField(NOT_A_FLAG)

    def clean(self) -> None:
        super().clean()
        fields = self.cleaned_data
        if not (fields.get("all") or (fields.get("player") and (fields.get("was") or fields.get("refuse")))):
            raise forms.ValidationError(_("Choose the two members who are one person."))


class StrikeForm(ActionForm):
    result = number_field(_("Choose a result."), 1, 10**18)
    struck = FlagField(NOT_A_FLAG)

    def strikes(self) -> bool:
        return bool(self.checked()["struck"]) or "struck" not in self.data


class SeasonForm(ActionForm):
    rounds = number_field(_("A season has 2 to 52 rounds."), seasons.FEWEST_ROUNDS, seasons.MOST_ROUNDS)
    best = number_field(BAD_BEST, 1, required=False)
    days = number_field(_("A season’s round lasts 1 to 14 days."), 1, seasons.MOST_DAYS, required=False)
    minutes = minutes_field()
    after = number_field(NOT_A_SEASON)
    confirm = FlagField(NOT_A_FLAG)

    def clean(self) -> None:
        super().clean()
        if not self.errors and (self.cleaned_data["best"] or 0) > self.cleaned_data["rounds"]:
            raise forms.ValidationError(BAD_BEST)


class EndSeasonForm(ActionForm):
    season = number_field(NOT_A_SEASON)
    confirm = FlagField(NOT_A_FLAG)


class PastRoundsForm(Form):
    season = number_field(_("The season must be given by its number."), required=False)
    before = number_field(NOT_A_ROUND, required=False)


class SettingsForm(ActionForm):
    name = RoomNameField()
    kind = kind_field()
    dice = dice_field()
    owner_starts = FlagField(NOT_A_FLAG)
    plays = FlagField(NOT_A_FLAG)
    ask = FlagField(NOT_A_FLAG)
    confirm = FlagField(NOT_A_FLAG)

    def changes(self) -> dict[str, Any]:
        """Returns the settings that the form has sent."""
        fields = self.checked()
        sent = {field: fields[field] for field in fields.keys() - {"ask", "confirm"} if field in self.data}
        return {field: value for field, value in sent.items() if value != "" or field == "name"}
