"""The admin actions. Each asks why, then hands its rows to scores.domain.moderation."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.models import Game, Player, Room
from scores.admin.base import ModeratedAdmin, is_select_all, name_marks
from scores.domain import moderation
from scores.models import Action, Decision, Entry, Subject

AdminAction = Callable[[Any, HttpRequest, QuerySet[Any]], HttpResponse | None]
ROWS_NAMED = 10
MOST_ROWS = 10_000


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("It goes into the log, which only moderators see. Do not quote nicknames in it."),
        max_length=500,
        widget=forms.TextInput({"autofocus": True}),
    )
    # When the list or the row's page was read.
    asked_at = forms.DateTimeField(required=False, widget=forms.HiddenInput)


def _asking_why(name: str, action: Action | None, title: StrOrPromise) -> AdminAction:
    """With no `action`, it undoes decisions."""

    def run(
        model_admin: ModeratedAdmin[Any], request: HttpRequest, rows: QuerySet[Any]
    ) -> HttpResponse | None:
        count = rows.order_by()[: MOST_ROWS + 1].count()
        if count > MOST_ROWS:
            _refuse_so_many(request)
            return None
        if "reason" in request.POST:
            form = ReasonForm(request.POST)
        else:
            form = ReasonForm(
                initial={"asked_at": request.POST.get("asked_at") or timezone.now().isoformat()}
            )
        if not form.is_valid():
            context = {
                **model_admin.admin_site.each_context(request),
                "title": title,
                "opts": model_admin.opts,
                "form": form,
                "action": name,
                "count": count,
                "named": [_describe(row) for row in rows[:ROWS_NAMED]],
                "selected": request.POST.getlist("_selected_action"),
                "seen_names": request.POST.getlist("seen_name"),
            }
            return TemplateResponse(request, "admin/reason.html", context)

        reason, seen_at = form.cleaned_data["reason"], form.cleaned_data["asked_at"]
        if seen_at:
            rows = _without_unseen(request, model_admin, rows, action, seen_at)
        made = _decide(request, action, rows, reason, seen_at) if action else _undo(request, rows, reason)
        _report_outcome(request, made)
        return None

    run.__name__ = name
    return admin.action(run, description=title, permissions=["moderate"])


def _refuse_so_many(request: HttpRequest) -> None:
    advice = gettext(
        "Nothing was done: one action takes %(limit)d rows at most. Narrow the list by a search or a filter. "
        "To take all of a player’s games off the boards, ban the player."
    )
    messages.error(request, advice % {"limit": MOST_ROWS})


def _without_unseen(
    request: HttpRequest,
    model_admin: ModeratedAdmin[Any],
    rows: QuerySet[Any],
    action: Action | None,
    seen_at: datetime,
) -> QuerySet[Any]:
    """“Select all” would take in rows, and an approval reports, that the moderator has not seen."""
    new = model_admin.new_since(seen_at)
    if is_select_all(request):
        if rows.filter(new).exists():
            messages.warning(
                request, gettext("Rows that arrived or were reported meanwhile were left alone.")
            )
        return rows.exclude(new)
    if action == Action.APPROVE and rows.filter(new).exists():
        messages.warning(
            request, gettext("Reports that arrived meanwhile were left alone, and wait in the queue.")
        )
    return rows


def _decide(
    request: HttpRequest, action: Action, rows: QuerySet[Any], reason: str, seen_at: datetime | None
) -> int:
    if issubclass(rows.model, Entry):
        rows = Game.objects.filter(pk__in=rows.values("game")).order_by("-pk")
    targets = list(rows.only("player", "nickname") if rows.model is Game else rows)
    if action in (Action.APPROVE, Action.MASK):
        targets = _without_renamed(request, targets)
    made = moderation.decide(action, targets, cast(User, request.user), reason, seen_at)
    if action == Action.RESTORE:
        _say_why_still_unlisted(request, targets)
    return made


def _without_renamed(request: HttpRequest, targets: list[Any]) -> list[Any]:
    seen = set(request.POST.getlist("seen_name"))
    seen_ids = {mark.partition(":")[0] for mark in seen}
    kept = [row for row in targets if str(row.pk) not in seen_ids or seen.issuperset(name_marks([row]))]
    if len(kept) < len(targets):
        messages.warning(
            request, gettext("Names that were changed meanwhile were left alone. Look at them again.")
        )
    return kept


def _say_why_still_unlisted(request: HttpRequest, games: list[Game]) -> None:
    unlisted = Entry.objects.filter(game__in=games, listed=False)
    if unlisted.filter(queued=True).exists():
        messages.warning(
            request,
            gettext("An entry that is held for approval joins the boards by Approve, not by Restore."),
        )
    if unlisted.filter(player__banned=True).exists():
        messages.warning(
            request, gettext("A banned player’s entries stay off the boards until the player is unbanned.")
        )


def _undo(request: HttpRequest, rows: QuerySet[Decision], reason: str) -> int:
    decisions = list(rows.select_related(None).defer("reason", "words"))
    if any(decision.subject == Subject.WORDS for decision in decisions):
        messages.warning(
            request, gettext("A change of the word lists is not undone here. Change the list itself.")
        )
    return moderation.undo(decisions, cast(User, request.user), reason)


def _report_outcome(request: HttpRequest, made: int) -> None:
    if made:
        text = ngettext("%(count)d decision was logged.", "%(count)d decisions were logged.", made)
        messages.success(request, text % {"count": made})
    elif not messages.get_messages(request):  # Or else a warning has said why.
        messages.warning(
            request,
            gettext(
                "Nothing changed: it was so already, does not apply, or a later decision has replaced it."
            ),
        )


def _describe(row: Entry | Game | Player | Room | Decision) -> str:
    if isinstance(row, Decision):
        about = row.game or row.player or row.room
        return f"{row.get_deed_display()}: {_describe(about) if about else row.room_code} – {row.reason}"
    if isinstance(row, Player):
        return f"{row.nickname} {row}"
    if isinstance(row, Room):
        return f"{row.name} ({row})"
    game = row.game if isinstance(row, Entry) else row
    return f"{game.nickname} ({game.score})"


approve = _asking_why("approve_entries", Action.APPROVE, _("Approve: close reports and flags"))
hide = _asking_why("hide_entries", Action.HIDE, _("Hide"))
restore = _asking_why("restore_entries", Action.RESTORE, _("Restore"))
mask = _asking_why("mask_names", Action.MASK, _("Mask the nickname"))
unmask = _asking_why("unmask_names", Action.UNMASK, _("Unmask the nickname"))
ban = _asking_why("ban_players", Action.BAN, _("Ban the player"))
unban = _asking_why("unban_players", Action.UNBAN, _("Unban the player"))
approve_players = _asking_why("approve_players", Action.APPROVE, _("Approve: close reports and flags"))
approve_rooms = _asking_why("approve_rooms", Action.APPROVE, _("Approve: close reports and flags"))
mask_rooms = _asking_why("mask_rooms", Action.MASK, _("Mask the room’s name"))
unmask_rooms = _asking_why("unmask_rooms", Action.UNMASK, _("Unmask the room’s name"))
shut = _asking_why("shut_rooms", Action.SHUT, _("Shut the room"))
unshut = _asking_why("unshut_rooms", Action.UNSHUT, _("Open the room again"))
undo = _asking_why("undo_decisions", None, _("Undo"))
