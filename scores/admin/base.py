"""What the moderators' lists share."""

import re
from datetime import datetime
from typing import Any, TypeVar

from django.contrib import admin
from django.core.exceptions import BadRequest
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.domain import nicknames
from games.models import Game, Player
from scores.models import Entry

Row = TypeVar("Row", bound=Model)


class ModeratedAdmin(admin.ModelAdmin[Row]):
    """Read-only for everyone. Rows change only through the actions, which are logged."""

    change_form_template = "admin/moderated.html"
    search_fields = ["pk"]  # Shows the search box; `get_search_results` does the work.
    search_help_text = _("Part of a nickname, a player’s tag, or a game’s link.")
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50

    class Media:
        css = {"all": ["css/dice.css", "css/admin.css"]}

    def get_fields(self, request: HttpRequest, obj: Row | None = None) -> list[Any]:
        """A row's page shows the list's columns, and never a field that is not named here."""
        return [*self.list_display, *self.readonly_fields]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("scores.moderate")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only the list's own filters. Django allows any local field, which would let one probe a secret."""
        filters = [
            name if isinstance(name, str) else getattr(name, "parameter_name", "")
            for name in self.list_filter
        ]
        return re.sub(r"__(exact|gte|lt)$", "", lookup) in ("player", *filters)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Row], search_term: str
    ) -> tuple[QuerySet[Row], bool]:
        if not (term := nicknames.fold(search_term).strip()):
            return queryset, False
        slug = re.split(r"[/&#]", re.split(r"/games/|around=", term)[-1])[0]
        tag = term.rpartition("/players/")[2].strip("#/")
        games = Game.objects.filter(Q(folded_nickname__contains=term) | Q(slug=slug) | Q(player__tag=tag))
        return queryset.filter(self.having(games, tag) | self.saying(term)), False

    def having(self, games: QuerySet[Game], tag: str) -> Q:
        """The rows that belong to these games, or to the player with this tag."""
        return Q(game__in=games)

    def saying(self, text: str) -> Q:
        """The rows whose own words have this folded text."""
        return Q()

    def new_since(self, moment: datetime) -> Q:
        return Q(created_at__gt=moment)

    def actions_for(self, row: Row) -> dict[str, bool]:
        """Whether each of these actions would change the row. Any other is always offered."""
        game, player = _subject_of(row)
        useful: dict[str, bool] = {}
        if player:
            useful.update(ban_players=not player.banned, unban_players=player.banned)
        if game:
            useful.update(hide_entries=not game.hidden, restore_entries=game.hidden)
            useful.update(mask_names=not game.masked, unmask_names=game.masked)
        return useful

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        try:
            return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})
        except OverflowError as error:
            raise BadRequest("A number or a date is out of range") from error

    def response_action(
        self, request: HttpRequest, queryset: QuerySet[Row], *args: Any, **kwargs: Any
    ) -> HttpResponse | None:
        """A list's prefetch is for one page. On SQLite it fails from 1,000 rows, which an action may get."""
        return super().response_action(request, queryset.prefetch_related(None), *args, **kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        """A row's page offers the list's actions too, so that one can act on what one has just read."""
        useful, choices = self.actions_for(context["original"]), self.get_action_choices(request, [])
        context["row_actions"] = [(name, label) for name, label in choices if useful.get(name, True)]
        game, player = _subject_of(context["original"])
        is_public = game.is_public if game else player and not player.banned
        context.update(game=game, player=player, is_public=is_public)
        context.update(title=capfirst(self.opts.verbose_name), subtitle=None)
        return super().render_change_form(request, context, *args, **kwargs)


def _subject_of(row: Model) -> tuple[Game | None, Player | None]:
    if isinstance(row, Player):
        return None, row
    game = row.game if isinstance(row, Entry) else row
    return (game, game.player) if isinstance(game, Game) else (None, None)


def isolated(nickname: str) -> SafeString:
    return format_html("<bdi>{}</bdi>", nickname)


def link_to(row: Model, text: object) -> SafeString:
    url = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}">{}</a>', url, text)
