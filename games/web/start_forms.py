"""The form that starts a game."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import SOLO_MODES, Mode
from games.web.forms import FlagField, saying
from games.web.player_forms import SeatForm, TextField


class StartForm(SeatForm):
    mode = forms.TypedChoiceField(
        choices=[(mode, mode) for mode in SOLO_MODES],
        coerce=Mode,
        empty_value=Mode.RANKED,
        required=False,
        error_messages=saying(_("The mode must be “ranked” or “practice”.")),
    )
    restart = FlagField(_("The field “restart” must be 1 or left out."))
    replacing = TextField()
    rival = TextField()
    # The name that the page filled in. Left as it is, it asks for no change, however old the page.
    prefilled = TextField()
