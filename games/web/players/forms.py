"""The forms that say who is playing."""

from enum import StrEnum

from django import forms
from django.utils.translation import gettext_lazy as _

from games.web.forms import ActionForm, NicknameField, saying


class Who(StrEnum):
    """What a typed name means."""

    RENAME = "rename"
    OTHER = "other"
    SAME = "same"  # Nothing: the player goes on under their current name.


class TextField(forms.Field):
    """Text as it was sent, and "" if it was left out."""

    def clean(self, value: str | None) -> str:
        return value or ""


class PlayerForm(ActionForm):
    """`playing_as` is the tag of the player whom the page showed, who may no longer be the current one."""

    playing_as = TextField()


class WhoForm(PlayerForm):
    nickname = TextField()  # `who` decides whether it is used, so it is checked later.
    who = forms.ChoiceField(
        choices=[(who.value, "") for who in Who],
        required=False,
        error_messages=saying(_("The field “who” must be “rename”, “other” or “same”.")),
    )


class RenameForm(PlayerForm):
    nickname = NicknameField()


class SwitchForm(ActionForm):
    player = TextField()
    nickname = TextField()


class SignOutForm(ActionForm):
    confirm = TextField()
