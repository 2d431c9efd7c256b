"""The form that starts a game."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import SOLO_MODES, Mode
from games.web.forms import ActionForm, FlagField, NicknameField, saying


class StartForm(ActionForm):
    mode = forms.TypedChoiceField(
        choices=[(mode, mode) for mode in SOLO_MODES],
        coerce=Mode,
        empty_value=Mode.RANKED,
        required=False,
        error_messages=saying(_("The mode must be “ranked” or “practice”.")),
    )
    restart = FlagField(_("The field “restart” must be 1 or left out."))
    nickname = NicknameField()
    replacing = forms.Field(required=False)
