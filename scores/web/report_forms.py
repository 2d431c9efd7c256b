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


class PlayerReportForm(ActionForm):
    ground = forms.ChoiceField(
        choices=[(Reason.NAME, Reason.NAME)],
        required=False,
        error_messages=saying(_("Only the name can be reported here. Report cheating at the game.")),
    )


class RoomReportForm(ActionForm):
    ground = forms.ChoiceField(
        choices=[(reason, reason) for reason in (Reason.NAME, Reason.ABUSE)],
        error_messages=saying(_("Choose what you are reporting: the room’s name, or its members.")),
    )
