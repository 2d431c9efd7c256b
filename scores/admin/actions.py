"""The admin actions. Each asks why, then hands its rows to scores.moderation."""

from collections.abc import Callable
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.models import Game, Player
from scores.domain import moderation
from scores.models import Action, Decision, Entry

AdminAction = Callable[[admin.ModelAdmin[Any], HttpRequest, QuerySet[Any]], HttpResponse | None]
Work = Callable[[QuerySet[Any], User, str], int]
ROWS_NAMED = 10


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("It goes into the log, which only moderators see. Do not quote nicknames in it."),
        max_length=500,
        widget=forms.TextInput({"autofocus": True}),
    )
    asked_at = forms.DateTimeField(
        required=False, initial=lambda: timezone.now().isoformat(), widget=forms.HiddenInput
    )


def _asking_why(name: str, title: StrOrPromise, work: Work) -> AdminAction:
    def action(model_admin: Any, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        form = ReasonForm(request.POST if "reason" in request.POST else None)
        if form.is_valid():
            # "Select all" would take in rows, and an approval reports, that the moderator has not seen.
            is_blind = request.POST.get("select_across") == "1" or name == "approve_entries"
            if is_blind and (asked_at := form.cleaned_data["asked_at"]):
                rows = _leave_out(model_admin.new_since(asked_at), rows, request)
            _report_outcome(request, work(rows, cast(User, request.user), form.cleaned_data["reason"]))
            return None
        context = {
            **model_admin.admin_site.each_context(request),
            "title": title,
            "opts": model_admin.opts,
            "form": form,
            "action": name,
            "count": rows.count(),
            "named": [_describe(row) for row in rows[:ROWS_NAMED]],
            "selected": request.POST.getlist("_selected_action"),
        }
        return TemplateResponse(request, "admin/reason.html", context)

    action.__name__ = name
    return admin.action(action, description=title, permissions=["moderate"])


def _leave_out(new: Q, rows: QuerySet[Any], request: HttpRequest) -> QuerySet[Any]:
    if rows.filter(new).exists():
        messages.warning(request, gettext("Rows that arrived or were reported meanwhile were left alone."))
    return rows.exclude(new)


def _report_outcome(request: HttpRequest, made: int) -> None:
    if made:
        text = ngettext("%(count)d decision was logged.", "%(count)d decisions were logged.", made)
        messages.success(request, text % {"count": made})
    else:
        messages.warning(
            request,
            gettext(
                "Nothing changed: it was so already, does not apply, or a later decision has replaced it."
            ),
        )


def _describe(row: Entry | Game | Player | Decision) -> str:
    if isinstance(row, Decision):
        about = row.game or row.player
        return f"{row.get_deed_display()}: {_describe(about) if about else gettext('deleted')} – {row.reason}"
    game = row.game if isinstance(row, Entry) else row
    return f"{game.nickname} ({game.score})" if isinstance(game, Game) else str(row)


def _deciding(name: str, action: Action, title: StrOrPromise) -> AdminAction:
    def work(rows: QuerySet[Any], moderator: User, reason: str) -> int:
        of_entries = issubclass(rows.model, Entry)
        targets = (entry.game for entry in rows.select_related("game")) if of_entries else rows
        return moderation.decide(action, targets, moderator, reason)

    return _asking_why(name, title, work)


approve = _deciding("approve_entries", Action.APPROVE, _("Approve: close reports and flags"))
hide = _deciding("hide_entries", Action.HIDE, _("Hide"))
restore = _deciding("restore_entries", Action.RESTORE, _("Restore"))
mask = _deciding("mask_names", Action.MASK, _("Mask the nickname"))
unmask = _deciding("unmask_names", Action.UNMASK, _("Unmask the nickname"))
ban = _deciding("ban_players", Action.BAN, _("Ban the player"))
unban = _deciding("unban_players", Action.UNBAN, _("Unban the player"))
undo = _asking_why("undo_decisions", _("Undo"), moderation.undo)
