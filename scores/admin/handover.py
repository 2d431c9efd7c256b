"""The action that gives a room whose owner is lost to another of its members."""

from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.display.names import isolated
from games.domain.refusals import Refusal
from games.models import Player, Room
from scores.admin import actions
from scores.admin.base import ModeratedAdmin
from scores.domain import moderation


class HandoverForm(actions.ReasonForm):
    player = forms.ChoiceField(
        label=_("New owner"),
        error_messages={"invalid_choice": _("That player is not a member of this room.")},
    )
    field_order = ["player"]

    def __init__(self, *args: Any, players: list[Player], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [(player.tag, f"{isolated(player.nickname)} {player}") for player in players]
        cast(forms.ChoiceField, self.fields["player"]).choices = [("", "—"), *choices]


@admin.action(description=_("Hand the room over"), permissions=["moderate"])
def hand_over_room(
    model_admin: ModeratedAdmin[Room], request: HttpRequest, rooms: QuerySet[Room]
) -> HttpResponse | None:
    if len(rooms[:2]) != 1:
        messages.error(request, gettext("Choose just one room to hand over."))
        return None
    room = rooms[0]
    members = room.members.present().select_related("player")
    players = [member.player for member in members if member.player]
    form = HandoverForm(actions.answer_in(request), players=players)
    if form.is_valid():
        tag, reason = form.cleaned_data["player"], form.cleaned_data["reason"]
        try:
            made = moderation.hand_over(room, tag, cast(User, request.user), reason)
        except Refusal as refusal:  # The member has left at this very moment.
            form.add_error("player", str(refusal.message))
        else:
            actions.report_outcome(request, made)
            return None
    return actions.question(model_admin, request, rooms, "hand_over_room", form)
