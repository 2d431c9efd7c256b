"""The forms of the private link."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.web.forms import ActionForm, FlagField, saying


class OwnLinkForm(ActionForm):
    sign_out = FlagField(_("The field “sign_out” must be 1 or left out."))


class FollowLinkForm(ActionForm):
    """For a browser that has games of its own."""

    history = forms.ChoiceField(
        choices=[("merge", ""), ("leave", "")],
        error_messages=saying(_("Choose what happens to the games that this browser already has.")),
    )
