"""The admin's list of decisions, which is the moderation log."""

from datetime import datetime

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.domain.names import folding
from games.models import Room
from scores.admin import actions, search
from scores.admin.base import ModeratedAdmin, isolated, link_to, named
from scores.models import Decision, NameReport, Subject

WORDS_SHOWN_CHARACTERS = 80


@admin.register(Decision)
class DecisionAdmin(ModeratedAdmin[Decision]):
    list_display = ["made_at", "who", "action", "about", "reason", "undoing"]
    list_filter = ["action", "subject", "made_at"]
    list_select_related = ["player", "game", "room", "undone_by"]
    search_help_text = _(
        "Part of a name or of a reason, a player’s tag, a room’s code, or a moderator’s name."
    )
    ordering = ["-id"]
    linked_by = ["player", "room"]
    actions = [actions.undo]

    def get_readonly_fields(self, request: HttpRequest, obj: Decision | None = None) -> list[str]:
        return ["all_words"] if obj and obj.words else []

    def get_queryset(self, request: HttpRequest) -> QuerySet[Decision]:
        """Adds the name that a mask was about, if a report has it. The log itself stores only its hash."""
        reports = NameReport.objects.filter(player=OuterRef("player"), name_hash=OuterRef("name_hash"))
        return super().get_queryset(request).annotate(reported_name=Subquery(reports.values("name")[:1]))

    def matching(self, words: list[str]) -> Q:
        return (
            Q(player__in=search.player_ids(words))
            | Q(room__in=search.rooms(words))
            | search.code_is("room_code", words)
            | _containing("reason", words)
            | _containing("moderator_name", words)
            | _containing("words", words)
        )

    def new_since(self, moment: datetime) -> Q:
        return Q(made_at__gt=moment)

    @admin.display(description=_("who"), ordering="moderator_name")
    def who(self, decision: Decision) -> str:
        return decision.moderator_name or gettext("the site")

    @admin.display(description=_("about"))
    def about(self, decision: Decision) -> str:
        player, game, room = decision.player, decision.game, decision.room
        if decision.subject == Subject.WORDS:
            return isolated(Truncator(self.all_words(decision)).chars(WORDS_SHOWN_CHARACTERS))
        if room:
            link = link_to(room, format_html("{} {}", isolated(room.name), room))
            return format_html("{} → {}", link, link_to(player, named(player))) if player else link
        if decision.subject == Subject.ROOM:
            return f"{Room(code=decision.room_code)} ({gettext('deleted')})"
        if not player:
            return gettext("deleted")
        if not game:
            return link_to(player, named(player, getattr(decision, "reported_name", None)))
        played = format_html("{} ({})", isolated(game.nickname), game.score)
        return format_html("{} {}", link_to(game, played), link_to(player, player))

    @admin.display(description=_("all the words"))
    def all_words(self, decision: Decision) -> str:
        return ", ".join(decision.words.splitlines())

    @admin.display(description=_("note"))
    def undoing(self, decision: Decision) -> str:
        if hasattr(decision, "undone_by"):
            return link_to(decision.undone_by, gettext("undone later"))
        if decision.undoes_id:
            return link_to(Decision(pk=decision.undoes_id), gettext("undoes an earlier decision"))
        return ""


def _containing(field: str, words: list[str]) -> Q:
    """Returns the condition for the decisions whose field has all the words, in any case or accents.

    The values are compared in Python. Moderators type them by hand, so there are few different ones.
    """
    found = []
    for value in Decision.objects.values_list(field, flat=True).distinct().iterator():
        folded = folding.fold(value)
        if all(word in folded for word in words):
            found.append(value)
    return Q(**{f"{field}__in": found})
