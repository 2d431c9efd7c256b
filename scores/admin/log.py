"""The moderation log."""

from datetime import datetime

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.domain import nicknames
from games.models import Game
from scores.admin import actions
from scores.admin.base import ModeratedAdmin, isolated, link_to
from scores.models import Decision


@admin.register(Decision)
class DecisionAdmin(ModeratedAdmin[Decision]):
    list_display = ["made_at", "who", "deed", "player_link", "game_link", "reason", "undoing"]
    list_filter = ["deed", "made_at"]
    list_select_related = ["player", "game", "undone_by"]
    search_help_text = _("Part of a nickname or of a reason, a player’s tag, or a moderator’s name.")
    ordering = ["-id"]
    actions = [actions.undo]

    def having(self, games: QuerySet[Game], tag: str) -> Q:
        return Q(player__in=games.values("player")) | Q(player__tag=tag)

    def saying(self, text: str) -> Q:
        return _containing("reason", text) | _containing("moderator_name", text)

    def new_since(self, moment: datetime) -> Q:
        return Q(made_at__gt=moment)

    @admin.display(description=_("who"), ordering="moderator_name")
    def who(self, decision: Decision) -> str:
        return decision.moderator_name or gettext("the site")

    @admin.display(description=_("player"))
    def player_link(self, decision: Decision) -> str:
        return link_to(decision.player, decision.player) if decision.player else gettext("deleted")

    @admin.display(description=_("game"))
    def game_link(self, decision: Decision) -> str:
        game = decision.game
        return link_to(game, isolated(f"{game.nickname} ({game.score})")) if game else ""

    @admin.display(description=_("note"))
    def undoing(self, decision: Decision) -> str:
        if hasattr(decision, "undone_by"):
            return link_to(decision.undone_by, gettext("undone later"))
        earlier = decision.undoes_id and Decision(pk=decision.undoes_id)
        return link_to(earlier, gettext("undoes an earlier decision")) if earlier else ""


def _containing(field: str, text: str) -> Q:
    """These are typed by hand, so there are few enough to compare here, blind to case and accents."""
    values = Decision.objects.values_list(field, flat=True).distinct().iterator()
    return Q(**{f"{field}__in": [value for value in values if text in nicknames.fold(value)]})
