"""The forms for reporting an entry, a name or a room."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.web.forms import ActionForm, one_message
from scores.models import Ground


class EntryReportForm(ActionForm):
    ground = forms.ChoiceField(
        choices=[(ground, ground) for ground in (Ground.NAME, Ground.CHEATING)],
        error_messages=one_message(_("Choose what you are reporting: the name, or cheating.")),
    )


class NameReportForm(ActionForm):
    name = forms.CharField(required=False)
    ground = forms.ChoiceField(
        choices=[(Ground.NAME, Ground.NAME)],
        required=False,
        error_messages=one_message(_("Only the name can be reported here. Report cheating at the game.")),
    )


class RoomReportForm(ActionForm):
    name = forms.CharField(required=False)
    ground = forms.ChoiceField(
        choices=[(ground, ground) for ground in (Ground.NAME, Ground.ABUSE)],
        error_messages=one_message(_("Choose what you are reporting: the room’s name, or its members.")),
    )
