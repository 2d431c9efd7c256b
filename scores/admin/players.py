"""Players by their current names, and the queue of those names that wait for a moderator."""

from datetime import datetime

from django.contrib import admin
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Game, Player, Room
from scores.admin import actions, search
from scores.admin.base import ModeratedAdmin, links_to_lists, marks, named
from scores.admin.queues import GroundFilter, Queue, counted
from scores.domain import queues
from scores.models import Decision, Entry, PlayerConcern, QueuedPlayer, Reason


@admin.register(Player)
class PlayerAdmin(ModeratedAdmin[Player]):
    list_display = ["name", "open_concerns", "standing", "games_started", "games_abandoned", "created_at"]
    readonly_fields = ["lists"]
    list_filter = ["banned", "masked"]
    search_help_text = _("Part of a current or earlier nickname, a player’s tag, or a game’s link.")
    ordering = ["-id"]
    linked_by = []
    actions = [actions.approve_players, actions.mask, actions.unmask, actions.ban, actions.unban]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        is_doubtful = Exists(queues.doubtful_players().filter(pk=OuterRef("pk")))
        concerns = Prefetch("concerns", queues.open_player_concerns())
        return super().get_queryset(request).annotate(is_doubtful=is_doubtful).prefetch_related(concerns)

    def matching(self, words: list[str]) -> Q:
        return Q(pk__in=search.player_ids(words))

    def new_since(self, moment: datetime) -> Q:
        reported = PlayerConcern.objects.filter(raised_at__gt=moment).values("player")
        return Q(created_at__gt=moment) | Q(pk__in=reported)

    @admin.display(description=_("nickname"), ordering="folded_nickname")
    def name(self, player: Player) -> str:
        return named(player)

    @admin.display(description=_("reports and flags"))
    def open_concerns(self, player: Player) -> str:
        doubts = [Reason.DOUBTFUL.label] if getattr(player, "is_doubtful", False) else []
        return counted([*player.concerns.all(), *doubts])

    @admin.display(description=_("moderation"))
    def standing(self, player: Player) -> str:
        return marks({gettext("name masked"): player.masked, gettext("banned"): player.banned})

    @admin.display(description=_("see also"))
    def lists(self, player: Player) -> str:
        return links_to_lists([Entry, Game, Room, Decision], player=player.pk)


@admin.register(QueuedPlayer)
class PlayerQueueAdmin(Queue, PlayerAdmin):
    list_filter = [GroundFilter]
    grounds = [Reason.NAME, Reason.DOUBTFUL]
    actions = [actions.approve_players, actions.mask, actions.ban]

    def waiting(self, ground: str | None = None) -> Q:
        return queues.waiting_players(ground)
