"""The form of today's dice."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.web.forms import ActionForm, one_message


class DayForm(ActionForm):
    date = forms.DateField(
        input_formats=["%Y-%m-%d"],
        required=False,
        error_messages=one_message(_("Write the date as YYYY-MM-DD.")),
    )
