"""The actions of the admin's lists. Each asks for a reason, and then calls scores.domain.moderation."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.models import Game, Player, Room
from scores.admin import seen
from scores.admin.base import ModeratedAdmin
from scores.domain import interruptions, moderation, queues
from scores.domain.effects import BANS, MASKS
from scores.models import Action, Decision, Entry, Ground

AdminAction = Callable[[Any, HttpRequest, QuerySet[Any]], HttpResponse | None]
ROWS_NAMED = 10
MOST_ROWS = 10_000


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("It goes into the log, which only moderators see."),
        max_length=500,
        widget=forms.TextInput({"autofocus": True}),
    )
    # When the moderator opened the list or the row's page.
    asked_at = forms.DateTimeField(required=False, widget=forms.HiddenInput)


def _action_with_reason(name: str, action: Action | None, title: StrOrPromise) -> AdminAction:
    """Builds an admin action that asks for a reason and then makes that decision about its rows.

    If `action` is None, its rows are decisions, and it undoes them.
    """

    def run(
        model_admin: ModeratedAdmin[Any], request: HttpRequest, rows: QuerySet[Any]
    ) -> HttpResponse | None:
        if rows.order_by()[: MOST_ROWS + 1].count() > MOST_ROWS:
            _refuse_too_many_rows(request)
            return None
        form = ReasonForm(answer_in(request), initial={"asked_at": _time_of_reading(request)})
        if not form.is_valid():
            return question(model_admin, request, rows, name, form, **_names_to_tick(request, action, rows))

        reason, seen_at = form.cleaned_data["reason"], form.cleaned_data["asked_at"]
        if seen_at:
            rows = _without_unseen(request, rows, action, model_admin.new_since(seen_at))
        if action is None or action in (*BANS, *MASKS):
            _finish_earlier_decisions(request)
        made = _decide(request, action, rows, reason, seen_at) if action else _undo(request, rows, reason)
        report_outcome(request, made)
        if made and action == Action.MASK and not issubclass(rows.model, Room):
            _report_namesakes(request)
        return None

    run.__name__ = name
    return admin.action(run, description=title, permissions=["moderate"])


def _names_to_tick(request: HttpRequest, action: Action | None, rows: QuerySet[Any]) -> dict[str, Any]:
    """Returns the checkboxes by which the moderator chooses which names of the players to mask or unmask."""
    if not issubclass(rows.model, Player) or seen.is_select_all(request):
        return {}
    if action == Action.MASK:
        return {"name_choices": seen.name_choices(request, list(rows))}
    if action == Action.UNMASK:
        return {"masked_name_choices": seen.masked_name_choices(request, list(rows))}
    return {}


def answer_in(request: HttpRequest) -> QueryDict | None:
    """Returns the posted fields if they answer the question for a reason, and otherwise None.

    An action is posted twice: first from the list, and then from the page that asks.
    """
    return request.POST if "reason" in request.POST else None


def question(
    model_admin: ModeratedAdmin[Any],
    request: HttpRequest,
    rows: QuerySet[Any],
    action_name: str,
    form: ReasonForm,
    **choices: Any,
) -> HttpResponse:
    """Returns the page that asks for the reason. `choices` are further values for its template."""
    context = {
        **model_admin.admin_site.each_context(request),
        "title": dict(model_admin.get_action_choices(request))[action_name],
        "opts": model_admin.opts,
        "form": form,
        "action": action_name,
        "count": rows.count(),
        "named": _describe_some(list(rows[:ROWS_NAMED])),
        "selected": request.POST.getlist(ACTION_CHECKBOX_NAME),
        "seen_names": request.POST.getlist("seen_name"),
        **choices,
    }
    return TemplateResponse(request, "admin/reason.html", context)


def report_outcome(request: HttpRequest, made: int) -> None:
    """Tells the moderator how many decisions were logged, or that nothing changed."""
    if made:
        text = ngettext("%(count)d decision was logged.", "%(count)d decisions were logged.", made)
        messages.success(request, text % {"count": made})
    elif not messages.get_messages(request):  # If there is a message already, it says why.
        messages.warning(
            request,
            gettext(
                "Nothing changed: it was so already, does not apply, or a later decision has replaced it."
            ),
        )


def _report_namesakes(request: HttpRequest) -> None:
    """Tells the moderator if other players wait in the queue because they use a masked name."""
    count = Player.objects.filter(queues.waiting_players(Ground.MASKED)).count()
    if count:
        text = gettext("Other players who use a masked name: %(count)d.") % {"count": count}
        url = reverse("admin:scores_queuedplayer_changelist", query={"ground": Ground.MASKED})
        link = format_html('<a href="{}">{}</a>', url, gettext("Open the queue."))
        messages.warning(request, format_html("{} {}", text, link))


def _time_of_reading(request: HttpRequest) -> str:
    return request.POST.get("asked_at") or timezone.now().isoformat()


def _refuse_too_many_rows(request: HttpRequest) -> None:
    advice = gettext(
        "Nothing was done: one action takes %(limit)d rows at most. Narrow the list by a search or a filter. "
        "To take all of a player’s games off the boards, ban the player."
    )
    messages.error(request, advice % {"limit": MOST_ROWS})


def _without_unseen(
    request: HttpRequest, rows: QuerySet[Any], action: Action | None, are_new: Q
) -> QuerySet[Any]:
    """Returns the rows to act on, and warns the moderator of anything that came after they opened the list.

    “Select all” must not take in new rows, and an approval must not close new reports.
    """
    has_new = rows.filter(are_new).exists()
    if has_new and seen.is_select_all(request):
        messages.warning(request, gettext("Rows that arrived or were reported meanwhile were left alone."))
        return rows.exclude(are_new)
    if has_new and action == Action.APPROVE:
        messages.warning(
            request, gettext("Reports that arrived meanwhile were left alone, and wait in the queue.")
        )
    return rows


def _finish_earlier_decisions(request: HttpRequest) -> None:
    """Updates the entries that an interrupted action has left behind, and says so if there were any."""
    count = interruptions.update_entries()
    if count:
        text = ngettext(
            "An earlier action had been cut off. It is finished, with %(count)d more entry updated.",
            "An earlier action had been cut off. It is finished, with %(count)d more entries updated.",
            count,
        )
        messages.success(request, text % {"count": count})


def _decide(
    request: HttpRequest, action: Action, rows: QuerySet[Any], reason: str, seen_at: datetime | None
) -> int:
    """Turns the selected rows into games, players, names or rooms, and makes the decision about them."""
    if issubclass(rows.model, Entry):
        rows = Game.objects.filter(pk__in=rows.values("game")).order_by("-pk")
    targets = list(rows.only("player", "nickname") if rows.model is Game else rows)
    if action == Action.MASK and issubclass(rows.model, Player):
        targets = seen.names_to_mask(request, targets)
    elif action == Action.UNMASK and issubclass(rows.model, Player):
        targets = seen.names_to_unmask(request, targets)
    elif action in (Action.APPROVE, Action.MASK):
        targets = seen.without_renamed(request, targets)
    return moderation.decide(action, targets, cast(User, request.user), reason, seen_at)


def _undo(request: HttpRequest, rows: QuerySet[Decision], reason: str) -> int:
    decisions = list(rows.select_related(None).defer("reason", "words"))
    if not all(map(moderation.can_be_undone, decisions)):
        advice = gettext(
            "An undoing, a handover or a change of the word lists cannot be undone here. "
            "Make a new decision, or change the list itself."
        )
        messages.warning(request, advice)
    return moderation.undo(decisions, cast(User, request.user), reason)


def _describe_some(rows: list[Any]) -> list[str]:
    """Returns a short description of each row, for the page that asks for the reason."""
    names = queues.names_in_question([row for row in rows if isinstance(row, Player)])
    return [f"{', '.join(names[row.pk])} {row}" if names else _describe(row) for row in rows]


def _describe(row: Entry | Game | Player | Room | Decision) -> str:
    if isinstance(row, Decision):
        about = row.game or row.player or row.room
        return f"{row.get_action_display()}: {_describe(about) if about else row.room_code} – {row.reason}"
    if isinstance(row, Player):
        return f"{row.nickname} {row}"
    if isinstance(row, Room):
        return f"{row.name} ({row})"
    game = row.game if isinstance(row, Entry) else row
    return f"{game.nickname} ({game.score})"


approve = _action_with_reason("approve_entries", Action.APPROVE, _("Approve: close reports and flags"))
hide = _action_with_reason("hide_entries", Action.HIDE, _("Hide"))
restore = _action_with_reason("restore_entries", Action.RESTORE, _("Restore"))
mask = _action_with_reason("mask_names", Action.MASK, _("Mask the nickname"))
unmask = _action_with_reason("unmask_names", Action.UNMASK, _("Unmask the nickname"))
ban = _action_with_reason("ban_players", Action.BAN, _("Ban the player"))
unban = _action_with_reason("unban_players", Action.UNBAN, _("Unban the player"))
approve_players = _action_with_reason(
    "approve_players", Action.APPROVE, _("Approve: close reports and flags")
)
approve_rooms = _action_with_reason("approve_rooms", Action.APPROVE, _("Approve: close reports and flags"))
mask_rooms = _action_with_reason("mask_rooms", Action.MASK, _("Mask the room’s name"))
unmask_rooms = _action_with_reason("unmask_rooms", Action.UNMASK, _("Unmask the room’s name"))
shut = _action_with_reason("shut_rooms", Action.SHUT, _("Shut the room"))
unshut = _action_with_reason("unshut_rooms", Action.UNSHUT, _("Open the room again"))
undo = _action_with_reason("undo_decisions", None, _("Undo"))
