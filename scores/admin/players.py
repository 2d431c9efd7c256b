"""The admin's list of players, and the queue of those whose names wait for a moderator."""

from datetime import datetime

from django.contrib import admin
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.display import names
from games.models import Game, Player, RefusedName, Room
from scores.admin import actions, search
from scores.admin.base import ModeratedAdmin, links_to_lists, marks, named
from scores.admin.queues import GroundFilter, Queue, counted
from scores.domain import queues
from scores.models import Decision, Entry, Ground, NameReport, QueuedPlayer


@admin.register(Player)
class PlayerAdmin(ModeratedAdmin[Player]):
    list_display = ["name", "open_reports", "standing", "games_started", "games_abandoned", "created_at"]
    readonly_fields = ["lists"]
    list_filter = ["banned", "masked"]
    search_help_text = _("Part of a current or earlier nickname, a player’s tag, or a game’s link.")
    ordering = ["-id"]
    linked_by = []
    actions = [actions.approve_players, actions.mask, actions.unmask, actions.ban, actions.unban]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        is_doubtful = Exists(queues.doubtful_players().filter(pk=OuterRef("pk")))
        reports = Prefetch("reports", queues.open_name_reports())
        has_masked_name = Exists(RefusedName.objects.filter(player=OuterRef("pk")))
        players = super().get_queryset(request).prefetch_related(reports)
        return players.annotate(is_doubtful=is_doubtful, has_masked_name=has_masked_name)

    def matching(self, words: list[str]) -> Q:
        return Q(pk__in=search.player_ids(words))

    def new_since(self, moment: datetime) -> Q:
        reported = NameReport.objects.filter(raised_at__gt=moment).values("player")
        return Q(created_at__gt=moment) | Q(pk__in=reported)

    @admin.display(description=_("nickname"), ordering="folded_nickname")
    def name(self, player: Player) -> str:
        return named(player)

    @admin.display(description=_("reports and flags"))
    def open_reports(self, player: Player) -> str:
        """Lists the open reports. One that is about an earlier name also shows that name."""
        grounds = [
            report if report.name == player.nickname else f"{report}: {names.isolated(report.name)}"
            for report in player.reports.all()
        ]
        doubts = [Ground.DOUBTFUL.label] if getattr(player, "is_doubtful", False) else []
        return counted([*grounds, *doubts])

    @admin.display(description=_("moderation"))
    def standing(self, player: Player) -> str:
        earlier_is_masked = getattr(player, "has_masked_name", False) and not player.masked
        return marks(
            {
                gettext("name masked"): player.masked,
                gettext("earlier name masked"): earlier_is_masked,
                gettext("banned"): player.banned,
            }
        )

    @admin.display(description=_("see also"))
    def lists(self, player: Player) -> str:
        return links_to_lists([Entry, Game, Room, Decision], player=player.pk)


@admin.register(QueuedPlayer)
class PlayerQueueAdmin(Queue, PlayerAdmin):
    list_filter = [GroundFilter]
    grounds = [Ground.NAME, Ground.DOUBTFUL, Ground.MASKED]
    actions = [actions.approve_players, actions.mask, actions.ban]

    def waiting(self, ground: str | None = None) -> Q:
        return queues.waiting_players(ground)

    @admin.display(description=_("nickname"))
    def name(self, player: Player) -> str:
        """Shows the names that wait in the queue. The player may have another name by now."""
        waiting = dict.fromkeys(report.name for report in player.reports.all())
        if getattr(player, "is_doubtful", False) or not waiting:
            waiting[player.nickname] = None
        return format_html("{} {}", format_html_join(", ", "<bdi>{}</bdi>", zip(waiting)), player)
