"""The blocked words, and the nicknames that already have one."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.domain import nicknames
from games.models import BlockedWord, Game

NAMES_SHOWN = 20


def names_with(word: BlockedWord) -> list[str]:
    """The unmasked nicknames in use that have the word. The database narrows them down by its letters."""
    games = Game.objects.filter(*(Q(folded_nickname__contains=letter) for letter in set(word.folded)))
    names = games.filter(masked=False).values_list("nickname", flat=True).distinct()
    return sorted(name for name in names.iterator() if word.folded in nicknames.whole_words(name))


class BlockedWordFilter(admin.SimpleListFilter):
    title = _("blocked word")
    parameter_name = "word"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(word.pk), word.word) for word in BlockedWord.objects.all()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        chosen = self.value()
        if chosen not in dict(self.lookup_choices):
            return queryset
        return queryset.filter(nickname__in=names_with(BlockedWord.objects.get(pk=str(chosen))), masked=False)


class BlockedWordForm(forms.ModelForm[BlockedWord]):
    def clean_word(self) -> str:
        word = nicknames.tidy(self.cleaned_data["word"])
        self.instance.folded = nicknames.fold_word(word)
        if self.instance.folded not in nicknames.whole_words(word):
            raise forms.ValidationError(gettext("Type a word, a phrase or one symbol."))
        if BlockedWord.objects.filter(folded=self.instance.folded).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(
                gettext("This word is blocked already, in any case and with any accents.")
            )
        return word


@admin.register(BlockedWord)
class BlockedWordAdmin(admin.ModelAdmin[BlockedWord]):
    form = BlockedWordForm
    fields = ["word", "matches"]
    readonly_fields = ["matches"]
    search_fields = ["folded"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[BlockedWord], search_term: str
    ) -> tuple[QuerySet[BlockedWord], bool]:
        return queryset.filter(folded__contains=nicknames.fold_word(search_term)), False

    def save_model(self, request: HttpRequest, obj: BlockedWord, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        messages.warning(request, self.matches(obj))

    @admin.display(description=_("nicknames that have it"))
    def matches(self, word: BlockedWord) -> str:
        if not word.pk:
            return gettext("They are listed when you save the word.")
        if not (names := names_with(word)):
            return gettext("No nickname in use has this word.")
        return format_html(
            '{} {}{} <a href="{}?word={}">{}</a>',
            gettext("These nicknames already have the word:"),
            format_html_join(", ", "<bdi>{}</bdi>", ([name] for name in names[:NAMES_SHOWN])),
            ", …" if len(names) > NAMES_SHOWN else ".",
            reverse("admin:games_game_changelist"),
            word.pk,
            gettext("Open their games to mask them."),
        )
