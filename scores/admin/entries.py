"""The admin's list of all entries, and the queue of those that wait for a moderator."""

from datetime import datetime
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.display.durations import clock
from scores.admin import actions
from scores.admin.base import ModeratedAdmin, isolated, link_to, marks
from scores.admin.export import export_csv
from scores.admin.games import marks_of
from scores.admin.queues import GroundFilter, Queue, counted
from scores.boards.board import Board
from scores.domain.flags import QUICKEST_PACE
from scores.models import BOARD_ORDER, Entry, EntryReport, Ground, QueuedEntry


@admin.register(Entry)
class EntryAdmin(ModeratedAdmin[Entry]):
    list_display = ["nickname", "points", "open_reports", "state", "duration", "player_link", "entered_at"]
    list_filter = ["listed", "queued", "game__hidden", "game__masked", "player__banned", "entered_at"]
    ordering = ["-id"]
    actions = [
        actions.approve,
        actions.hide,
        actions.restore,
        actions.mask,
        actions.unmask,
        actions.ban,
        actions.unban,
        export_csv,
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        # With a prefetch instead of a join, the database sorts and counts only one table.
        reports = Prefetch("reports", EntryReport.objects.still_open())
        return super().get_queryset(request).prefetch_related("game", "player", reports)

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Entry], *args: Any, **kwargs: Any
    ) -> Paginator[Entry]:
        paginator = super().get_paginator(request, queryset, *args, **kwargs)
        # Counting a large table is slow, so the boards' own counts are used.
        if not queryset.query.has_filters():
            paginator.count = Board().size() + Entry.objects.filter(listed=False).count()
        return paginator

    def new_since(self, moment: datetime) -> Q:
        reported = EntryReport.objects.filter(raised_at__gt=moment).values("entry")
        return Q(entered_at__gt=moment) | Q(pk__in=reported)

    @admin.display(description=_("nickname"))
    def nickname(self, entry: Entry) -> str:
        return isolated(entry.game.nickname)

    @admin.display(description=_("player"))
    def player_link(self, entry: Entry) -> str:
        return link_to(entry.player, entry.player)

    @admin.display(description=_("duration"))
    def duration(self, entry: Entry) -> str:
        return clock(entry.game.duration) if entry.game.duration is not None else ""

    @admin.display(description=_("status"))
    def state(self, entry: Entry) -> str:
        place = {
            gettext("on the boards"): entry.listed,
            gettext("held for approval"): entry.is_held,
        }
        return marks(place | marks_of(entry.game, entry.player))

    @admin.display(description=_("reports and flags"))
    def open_reports(self, entry: Entry) -> str:
        return counted(map(_describe_report, entry.reports.all()))


def _describe_report(report: EntryReport) -> str:
    if report.pace is None:
        return str(report)
    times = {"pace": report.pace.total_seconds() * 1000, "limit": QUICKEST_PACE.total_seconds() * 1000}
    return gettext("played too fast: %(pace)d ms a move, where a person needs %(limit)d") % times


@admin.register(QueuedEntry)
class QueueAdmin(Queue, EntryAdmin):
    list_filter = [GroundFilter]
    grounds = [Ground.NAME, Ground.DOUBTFUL, Ground.CHEATING, Ground.SPEED, Ground.RESTORED]
    ordering = list(BOARD_ORDER)
    actions = [actions.approve, actions.hide, actions.mask, actions.ban]

    def waiting(self, ground: str | None = None) -> Q:
        if ground is None:
            return Q(queued=True)
        reports = EntryReport.objects.still_open().filter(ground=ground)
        return Q(queued=True, pk__in=reports.values("entry"))

    def get_urls(self) -> list[URLPattern]:
        guide = path("guide/", self.admin_site.admin_view(self.guide), name="moderation_guide")
        return [guide, *super().get_urls()]

    def guide(self, request: HttpRequest) -> HttpResponse:
        context: dict[str, Any] = {
            **self.admin_site.each_context(request),
            "title": _("Guide for moderators"),
        }
        return TemplateResponse(request, "admin/guide.html", context)
