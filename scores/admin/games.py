"""Games, entered or not, and their players."""

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Game, Player
from scores.admin import actions
from scores.admin.base import ModeratedAdmin, isolated, link_to
from scores.admin.words import BlockedWordFilter
from scores.models import Decision, Entry


def marks_of(game: Game, player: Player) -> list[str]:
    """What moderators have done to a game, in words."""
    marks = {
        gettext("hidden"): game.hidden,
        gettext("name masked"): game.masked,
        gettext("banned"): player.banned,
    }
    return [mark for mark, applies in marks.items() if applies]


@admin.register(Game)
class GameAdmin(ModeratedAdmin[Game]):
    list_display = ["name", "score", "player_link", "mode", "status", "created_at", "marks"]
    readonly_fields = ["ended_at"]
    list_filter = ["status", "mode", "hidden", "masked", BlockedWordFilter]
    ordering = ["-id"]
    actions = [actions.hide, actions.restore, actions.mask, actions.unmask, actions.ban, actions.unban]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("player")

    def having(self, games: QuerySet[Game], tag: str) -> Q:
        return Q(pk__in=games)

    @admin.display(description=_("nickname"))
    def name(self, game: Game) -> str:
        return isolated(game.nickname)

    @admin.display(description=_("player"))
    def player_link(self, game: Game) -> str:
        return link_to(game.player, game.player)

    @admin.display(description=_("moderation"))
    def marks(self, game: Game) -> str:
        return ", ".join(marks_of(game, game.player))


@admin.register(Player)
class PlayerAdmin(ModeratedAdmin[Player]):
    list_display = ["tag", "nickname", "games_started", "games_abandoned", "created_at", "standing"]
    readonly_fields = ["lists"]
    list_filter = ["banned"]
    ordering = ["-id"]
    actions = [actions.ban, actions.unban]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        latest = Game.objects.filter(player=OuterRef("pk")).order_by("-id").values("nickname")[:1]
        return super().get_queryset(request).annotate(latest_nickname=Subquery(latest))

    def having(self, games: QuerySet[Game], tag: str) -> Q:
        return Q(pk__in=games.values("player")) | Q(tag=tag)

    @admin.display(description=_("nickname"))
    def nickname(self, player: Player) -> str:
        return isolated(getattr(player, "latest_nickname", "") or "")

    @admin.display(description=_("moderation"))
    def standing(self, player: Player) -> str:
        return gettext("banned") if player.banned else ""

    @admin.display(description=_("see also"))
    def lists(self, player: Player) -> str:
        lists = [
            (
                reverse(f"admin:{model.app_label}_{model.model_name}_changelist"),
                player.pk,
                model.verbose_name_plural,
            )
            for model in (Entry._meta, Game._meta, Decision._meta)
        ]
        return format_html_join(" · ", '<a href="{}?player={}">{}</a>', lists)
