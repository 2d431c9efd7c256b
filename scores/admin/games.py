"""The admin's list of all games, whether they were entered or not."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Game, Player
from scores.admin import actions, search
from scores.admin.base import ModeratedAdmin, isolated, link_to, marks
from scores.admin.words import BlockedWordFilter


def marks_of(game: Game, player: Player) -> dict[str, bool]:
    """Returns a label for each thing that moderators can do to a game, with whether it has been done."""
    return {
        gettext("hidden"): game.hidden,
        gettext("name masked"): game.masked,
        gettext("banned"): player.banned,
    }


@admin.register(Game)
class GameAdmin(ModeratedAdmin[Game]):
    list_display = ["name", "score", "player_link", "mode", "status", "created_at", "standing"]
    readonly_fields = ["ended_at"]
    list_filter = ["status", "mode", "hidden", "masked", BlockedWordFilter]
    ordering = ["-id"]
    actions = [actions.hide, actions.restore, actions.mask, actions.unmask, actions.ban, actions.unban]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("player")

    def matching(self, words: list[str]) -> Q:
        return Q(pk__in=search.games(words))

    @admin.display(description=_("nickname"))
    def name(self, game: Game) -> str:
        return isolated(game.nickname)

    @admin.display(description=_("player"))
    def player_link(self, game: Game) -> str:
        return link_to(game.player, game.player)

    @admin.display(description=_("moderation"))
    def standing(self, game: Game) -> str:
        return marks(marks_of(game, game.player))
