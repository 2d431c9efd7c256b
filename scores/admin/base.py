"""The base class of the moderators' lists, and the pieces of HTML that their columns share."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import BadRequest
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.domain.table import moves
from games.models import Game, Player, Room
from scores.admin import search, seen
from scores.domain import masks, moderation, queues
from scores.models import Decision, Entry

Row = TypeVar("Row", bound=Model)
# Only these years are allowed, because the two databases treat distant ones differently.
DATE = re.compile(r"2\d{3}-")


class ModeratedList(ChangeList):
    """A list that remembers when it was read and which names it showed, and passes that on to its actions."""

    def get_results(self, request: HttpRequest) -> None:
        self.read_at = timezone.now().isoformat()
        try:
            super().get_results(request)
        except IncorrectLookupParameters:
            # An action has emptied the last page. Django would drop the search and the filters with it.
            self.page_num = self.model_admin.get_paginator(
                request, self.queryset, self.list_per_page
            ).num_pages
            super().get_results(request)

    @property
    def seen_names(self) -> list[str]:
        return seen.name_fields(self.result_list)


class ModeratedAdmin(admin.ModelAdmin[Row]):
    """A list that nobody can edit directly. Its rows change only through its actions, which are logged."""

    change_form_template = "admin/moderated.html"
    change_list_template = "admin/moderated_list.html"
    search_fields = ["pk"]  # Shows the search box; `get_search_results` does the work.
    search_help_text = _("Part of a nickname, a player’s tag, or a game’s link.")
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    # Other pages link to a part of the list by these fields, so they are allowed in its address too.
    linked_by = ["player"]

    class Media:
        css = {"all": ["css/dice.css"]}

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ModeratedList

    def get_fields(self, request: HttpRequest, obj: Row | None = None) -> list[Any]:
        """Shows the list's columns on a row's page. No other field appears there, so no secret can."""
        return [*self.list_display, *self.get_readonly_fields(request, obj)]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("scores.moderate")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only the list's own filters in its address.

        Django would allow any field of the model, and a filter on a game's secret would reveal that secret.
        """
        filters = [
            name if isinstance(name, str) else getattr(name, "parameter_name", "")
            for name in self.list_filter
        ]
        field, _separator, comparison = lookup.rpartition("__")
        if comparison in ("gte", "lt"):
            return field in filters and bool(DATE.match(value))
        if lookup in self.linked_by:
            return is_id(value)
        return lookup.removesuffix("__exact") in filters

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Row], search_term: str
    ) -> tuple[QuerySet[Row], bool]:
        words = search.words_of(search_term)
        return queryset.filter(self.matching(words)) if words else queryset, False

    def matching(self, words: list[str]) -> Q:
        """Returns the condition for the rows that a search for these words finds."""
        return Q(game__in=search.games(words))

    def new_since(self, moment: datetime) -> Q:
        """Returns the condition for the rows that were made or reported after that moment."""
        return Q(created_at__gt=moment)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {"title": capfirst(self.opts.verbose_name_plural), **(extra_context or {})}
        try:
            return super().changelist_view(request, context)
        except OverflowError as error:
            raise BadRequest("A number is out of range") from error

    def response_action(
        self, request: HttpRequest, queryset: QuerySet[Row], *args: Any, **kwargs: Any
    ) -> HttpResponse | None:
        """Runs an action on the ticked rows, even if a colleague has since dealt with one and it has left the
        list.
        """
        if not seen.is_select_all(request):
            queryset = self.model._default_manager.order_by(*queryset.query.order_by)
        # The list's prefetch is meant for one page. An action may get 1,000 rows, and on SQLite it then
        # fails.
        return super().response_action(request, queryset.prefetch_related(None), *args, **kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        """Draws a row's page with the list's actions, so that the moderator can act on what they read."""
        row = context["original"]
        useful = _useful_actions(row)
        choices = self.get_action_choices(request, [])
        game, player = _game_of(row), _player_of(row)
        if game:
            moves.close_overdue_deal(game)
        context.update(
            title=capfirst(self.opts.verbose_name),
            subtitle=None,
            row_actions=[(name, label) for name, label in choices if useful.get(name, True)],
            read_at=timezone.now().isoformat(),
            seen_names=seen.name_fields([row]),
            player=player,
            public_url=_public_url(game, player),
            game=game,
            # The rolls are hidden then, because the moderator may still have to play on the same dice.
            dice_are_shared=bool(game and game.deal and not game.deal.closed),
        )
        return super().render_change_form(request, context, *args, **kwargs)


def is_id(text: str) -> bool:
    """Whether the text is a number that could be a row's id."""
    return text.isascii() and text.isdigit() and len(text) < 18


def _game_of(row: Model) -> Game | None:
    if isinstance(row, Entry | Decision):
        return row.game
    return row if isinstance(row, Game) else None


def _player_of(row: Model) -> Player | None:
    if isinstance(row, Entry | Game | Decision):
        return row.player
    return row if isinstance(row, Player) else None


def _public_url(game: Game | None, player: Player | None) -> str:
    if game:
        return game.get_absolute_url() if game.is_public else ""
    return player.get_absolute_url() if player and not player.banned else ""


def _useful_actions(row: Model) -> dict[str, bool]:
    """Returns, by the name of an action, whether it would change the row. An action not named is offered."""
    game, player = _game_of(row), _player_of(row)
    useful: dict[str, bool] = {}
    if player:
        useful.update(ban_players=not player.banned, unban_players=player.banned)
        is_reported = queues.open_name_reports().filter(player=player).exists()
        shows_a_name = bool(player.reusable_nickname) or player.games.filter(masked=False).exists()
        useful.update(mask_names=shows_a_name or is_reported, unmask_names=bool(masks.masked_names([player])))
    if game:
        useful.update(hide_entries=not game.hidden, restore_entries=game.hidden)
        useful.update(mask_names=not game.masked, unmask_names=game.masked)
    if isinstance(row, Room):
        useful.update(mask_rooms=bool(row.name) and not row.masked, unmask_rooms=row.masked)
        useful.update(shut_rooms=not row.shut, unshut_rooms=row.shut)
    if isinstance(row, Decision):
        useful.update(undo_decisions=moderation.can_be_undone(row))
    return useful


def isolated(nickname: str) -> SafeString:
    """Wraps a name so that right-to-left writing in it cannot disturb the text around it."""
    return format_html("<bdi>{}</bdi>", nickname)


def link_to(row: Model, text: object) -> SafeString:
    url = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}">{}</a>', url, text)


def links_to_lists(models: Iterable[type[Model]], **query: int) -> SafeString:
    lists = [
        (
            reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist", query=query),
            model._meta.verbose_name_plural,
        )
        for model in models
    ]
    return format_html_join(" · ", '<a href="{}">{}</a>', lists)


def named(player: Player, earlier_name: str | None = None) -> SafeString:
    """Returns a player's name and tag as HTML. Unlike the boards, it shows the name even if it is masked."""
    return format_html("{} {}", isolated(earlier_name or player.nickname), player)


def marks(applying: dict[str, bool]) -> str:
    """Joins the labels whose value is true into one text."""
    return ", ".join(mark for mark, applies in applying.items() if applies)
