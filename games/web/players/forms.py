"""The forms that say who is playing."""

from enum import StrEnum

from django import forms
from django.utils.translation import gettext_lazy as _

from games.web.forms import ActionForm, NicknameField, one_message


class Who(StrEnum):
    """The answers to the question of what a newly typed name means."""

    RENAME = "rename"
    OTHER = "other"
    SAME = "same"  # The typed name is ignored, and the player keeps their current one.


class TextField(forms.Field):
    """A field that gives its text exactly as it was sent, or "" if it was left out."""

    def clean(self, value: str | None) -> str:
        return value or ""


class PlayerForm(ActionForm):
    """A form whose field `playing_as` has the tag of the player whom its page showed.

    Another tab may have changed the current player since.
    """

    playing_as = TextField()


class WhoForm(PlayerForm):
    nickname = TextField()  # `who` decides whether it is used, so it is checked later.
    who = forms.ChoiceField(
        choices=[(who.value, "") for who in Who],
        required=False,
        error_messages=one_message(_("The field “who” must be “rename”, “other” or “same”.")),
    )


class RenameForm(PlayerForm):
    nickname = NicknameField()


class SwitchForm(ActionForm):
    player = TextField()
    nickname = TextField()


class SignOutForm(ActionForm):
    confirm = TextField()
