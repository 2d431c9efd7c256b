"""The forms of reports."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.web.forms import ActionForm, saying
from scores.models import Reason


class ReportForm(ActionForm):
    ground = forms.ChoiceField(
        choices=[(reason, reason) for reason in (Reason.NAME, Reason.CHEATING)],
        error_messages=saying(_("Choose what you are reporting: the name, or cheating.")),
    )
