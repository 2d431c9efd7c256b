"""The admin's lists of blocked words and allowed names."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from games.domain.names.folding import fold_word
from games.domain.names.words import allowed_key
from games.models import AllowedName, BlockedWord, Game
from scores.admin.base import is_id
from scores.admin.word_forms import AllowNamesForm, BlockWordsForm, EditWordForm
from scores.domain import names_in_use, word_lists

Row = TypeVar("Row", BlockedWord, AllowedName)

ITEMS_SHOWN = 20
LONGEST_ANSWER = 800  # In characters. A message travels in a cookie, and one that does not fit is lost.
MOST_WORDS_IN_A_LINK = 100


class BlockedWordFilter(admin.SimpleListFilter):
    """Narrows the games to those whose names a blocked word refuses.

    A link beside the word leads to it. It offers no choice of words, because there may be thousands.
    """

    title = _("blocked word")
    parameter_name = "word"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        words = self._chosen_words()
        return [(str(self.value()), ", ".join(word.word for word in words))] if words else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(nickname__in=names_in_use.caught_by(self._chosen_words()), masked=False)

    def _chosen_words(self) -> list[BlockedWord]:
        ids = (self.value() or "").split(",")[:MOST_WORDS_IN_A_LINK]
        return list(BlockedWord.objects.filter(pk__in=[pk for pk in ids if is_id(pk)]))


class SourceFilter(admin.SimpleListFilter):
    title = _("source")
    parameter_name = "source"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, StrOrPromise]]:
        return [("own", _("moderators")), ("starter", _("starter list"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[BlockedWord]) -> QuerySet[BlockedWord]:
        return queryset.filter(starter=self.value() == "starter") if self.value() else queryset


class WordListAdmin(admin.ModelAdmin[Row]):
    """A list to which many items can be added at once by pasting.

    Every change goes into the moderation log.
    """

    actions = ["delete_selected"]
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    add_form: type[forms.Form]
    add_title: StrOrPromise

    class Media:
        css = {"all": ["css/words.css"]}

    def add_items(self, request: HttpRequest, form: forms.Form) -> bool:
        """Stores the form's items and returns True. If none is new, it adds an error to the form instead."""
        raise NotImplementedError

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """Adds a whole list. Django's own view adds one row, in a transaction that would block SQLite."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = self.add_form(request.POST if request.method == "POST" else None)
        if form.is_valid() and self.add_items(request, form):
            return redirect(self._list_url())
        return self._page(request, "admin/words/add.html", self.add_title, form=form)

    @admin.action(permissions=["delete"], description=_("Remove from the list"))
    def delete_selected(self, request: HttpRequest, queryset: QuerySet[Row]) -> HttpResponse | None:
        """Asks for confirmation and removes the rows.

        Django's own action repeats each row as a field of its form, and it refuses a form with over 1,000
        fields.
        """
        if not request.POST.get("post"):
            return self._page(
                request,
                "admin/words/remove.html",
                _("Remove from the list"),
                count=queryset.count(),
                named=queryset[:ITEMS_SHOWN],
                selected=request.POST.getlist(ACTION_CHECKBOX_NAME),
            )
        removed = word_lists.remove(queryset, _moderator(request))
        messages.success(request, gettext("Removed from the list: %(count)d.") % {"count": removed})
        return None

    def delete_model(self, request: HttpRequest, obj: Row) -> None:
        word_lists.remove(self.get_queryset(request).filter(pk=obj.pk), _moderator(request))

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse | None:
        if not all(is_id(pk) for pk in request.POST.getlist(ACTION_CHECKBOX_NAME)):
            raise BadRequest("A selected row has no valid id")
        return super().response_action(request, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def _list_url(self) -> str:
        return reverse(f"admin:games_{self.opts.model_name}_changelist")

    def _page(self, request: HttpRequest, template: str, title: StrOrPromise, **values: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, "title": title, **values}
        return TemplateResponse(request, template, context)


@admin.register(BlockedWord)
class BlockedWordAdmin(WordListAdmin[BlockedWord]):
    form = EditWordForm
    add_form = BlockWordsForm
    add_title = _("Block words")
    change_list_template = "admin/words/blocked.html"
    fields = ["word", "matches"]
    readonly_fields = ["matches"]
    list_display = ["word", "source", "in_force"]
    list_filter = [SourceFilter]
    ordering = ["starter", "folded"]
    search_fields = ["folded"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.turn_starter_list))
        return [path("starter/", view, name="games_blockedword_starter"), *super().get_urls()]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[BlockedWord], search_term: str
    ) -> tuple[QuerySet[BlockedWord], bool]:
        return queryset.filter(folded__contains=fold_word(search_term)), False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        starter = BlockedWord.objects.filter(starter=True)
        state = {
            "has_starter_list": starter.exists(),
            "starter_is_on": starter.filter(in_force=True).exists(),
        }
        return super().changelist_view(request, state)

    def add_items(self, request: HttpRequest, form: forms.Form) -> bool:
        blocked = word_lists.block(form.cleaned_data["word"], _moderator(request))
        if not blocked:
            form.add_error("word", gettext("This word is blocked already, in any case and with any accents."))
            return False
        _report_added(request, gettext("Now blocked (%(count)d):"), blocked, len(form.cleaned_data["word"]))
        _queue_names_in_use(request, blocked)
        return True

    def save_model(self, request: HttpRequest, obj: BlockedWord, form: Any, change: bool) -> None:
        if form.has_changed():
            word_lists.reword(obj, form.initial["word"], _moderator(request))

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().change_view(request, object_id, *args, **kwargs)
        # Django's transaction has ended by now. The search for names takes too long to run inside it.
        was_saved = request.method == "POST" and response.status_code == 302
        word = self.get_object(request, object_id) if was_saved else None
        if word and word.in_force:
            _queue_names_in_use(request, [word])
        return response

    def turn_starter_list(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if request.POST.get("on") not in ("0", "1"):
            raise BadRequest("The field `on` must be 0 or 1")
        on = request.POST["on"] == "1"
        changed = word_lists.turn_starter_list(_moderator(request), on=on)
        if on:
            messages.success(request, gettext("The starter list was turned on."))
            _queue_names_in_use(request, changed)
        else:
            messages.success(request, gettext("The starter list was turned off."))
        return redirect(self._list_url())

    @admin.display(description=_("source"), ordering="starter")
    def source(self, word: BlockedWord) -> str:
        return gettext("starter list") if word.starter else gettext("moderators")

    @admin.display(description=_("names that have it"))
    def matches(self, word: BlockedWord) -> str:
        return _describe(names_in_use.caught_by([word]))


@admin.register(AllowedName)
class AllowedNameAdmin(WordListAdmin[AllowedName]):
    """The list of allowed names. It uses the blocked words' permissions, since it is a list of exceptions."""

    add_form = AllowNamesForm
    add_title = _("Allow names")
    list_display = ["name"]
    list_display_links = None
    search_fields = ["key"]

    def has_view_permission(self, request: HttpRequest, obj: AllowedName | None = None) -> bool:
        return request.user.has_perm("games.view_blockedword")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.add_blockedword")

    def has_change_permission(self, request: HttpRequest, obj: AllowedName | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: AllowedName | None = None) -> bool:
        return request.user.has_perm("games.delete_blockedword")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[AllowedName], search_term: str
    ) -> tuple[QuerySet[AllowedName], bool]:
        return queryset.filter(key__contains=allowed_key(search_term)), False

    def add_items(self, request: HttpRequest, form: forms.Form) -> bool:
        allowed = word_lists.allow(form.cleaned_data["name"], _moderator(request))
        if not allowed:
            form.add_error("name", gettext("This name is allowed already."))
            return False
        _report_added(request, gettext("Now allowed (%(count)d):"), allowed, len(form.cleaned_data["name"]))
        return True


def _report_added(request: HttpRequest, heading: str, added: Sequence[object], pasted: int) -> None:
    """Tells the moderator what was stored.

    Each item is in quotes, so they can see if words with only spaces between them have become one phrase.
    """
    quoted = ", ".join(gettext("“%(item)s”") % {"item": item} for item in added)
    message = f"{heading % {'count': len(added)}} {Truncator(quoted).chars(LONGEST_ANSWER)}"
    message += " " + gettext("The moderation log has them all.") if len(quoted) > LONGEST_ANSWER else "."
    if pasted > len(added):
        message += " " + gettext("On the list already: %(count)d.") % {"count": pasted - len(added)}
    messages.success(request, message)


def _queue_names_in_use(request: HttpRequest, words: list[BlockedWord]) -> None:
    """Queues the players and rooms whose names these words refuse, and tells the moderator which they are."""
    caught = names_in_use.queue_after_blocking(words)
    messages.add_message(request, messages.WARNING if caught else messages.INFO, _describe(caught))


def _describe(caught: dict[str, BlockedWord]) -> str:
    """Returns a message that lists the names that are caught, with links to their games and to the queues.

    The name of a room, or of a pupil in a class, may be on no game. Then only the queues lead to it.
    """
    if not caught:
        return gettext("No name in use is caught.")
    names = list(caught)
    return format_html(
        '{} {}{} <a href="{}">{}</a> <a href="{}">{}</a>',
        gettext("These names in use are caught:"),
        format_html_join(", ", "<bdi>{}</bdi>", ([name] for name in names[:ITEMS_SHOWN])),
        ", …" if len(names) > ITEMS_SHOWN else ".",
        _url_of_games_with(caught.values()),
        gettext("Open their games to mask them."),
        reverse("admin:index"),
        gettext("Their players and rooms also wait in the queues."),
    )


def _url_of_games_with(words: Iterable[BlockedWord]) -> str:
    ids = sorted({word.pk for word in words})[:MOST_WORDS_IN_A_LINK]
    return f"{reverse('admin:games_game_changelist')}?word={','.join(map(str, ids))}"


def _moderator(request: HttpRequest) -> User:
    return cast(User, request.user)  # The admin lets no anonymous visitor in.
