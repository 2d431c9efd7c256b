"""The forms that add to the lists of blocked words and allowed names, or edit a word."""

from collections.abc import Callable

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.domain.names.folding import SHORTEST_STEM, STAR, fold_blocked_word, fold_word, whole_words
from games.domain.names.words import allowed_key
from games.models import BlockedWord
from scores.admin import pasted_lists

LONGEST_ITEM = 40
MOST_ITEMS = 5000
LONGEST_LIST = MOST_ITEMS * (LONGEST_ITEM + 20)  # Each item may come with a number, quotes and a separator.
MOST_ERRORS_SHOWN = 10


def _fault_of_item(item: str) -> str | None:
    if len(item) > LONGEST_ITEM:
        return gettext("That is more than 40 characters. Put commas between the items of a list.")
    if ":" in item:
        return gettext("With its colon this looks like a heading or a chat’s label. Take that part out.")
    return None


def _fault_of_word(word: str) -> str | None:
    stem = word.removesuffix(STAR)
    if fold_word(stem) not in whole_words(stem):
        return gettext("Type a word, a phrase or one symbol.")
    if STAR in stem:
        return gettext("A star can stand only at the end. Disguises such as f*ck are found without it.")
    if stem != word and len(fold_word(stem)) < SHORTEST_STEM:
        return gettext("A stem needs at least three letters before its star.")
    return None


def _fault_of_name(name: str) -> str | None:
    if STAR in name or not allowed_key(name):
        return gettext("Type a whole name, with no star.")
    return None


def _items_of(pasted: str, fault_of: Callable[[str], str | None], *, has_initials: bool = False) -> list[str]:
    """Returns the items of a pasted list. If any is bad, it raises a `ValidationError` that names them."""
    too_many = forms.ValidationError(gettext("That is more than 5,000 at once. Paste the list in parts."))
    if len(pasted) > LONGEST_LIST:
        raise too_many
    items = pasted_lists.items_of(pasted, has_initials=has_initials)
    if len(items) > MOST_ITEMS:
        raise too_many
    if not items:
        raise forms.ValidationError(gettext("Type a word, a phrase or one symbol."))
    errors = []
    for item in items:
        fault = _fault_of_item(item) or fault_of(item)
        if fault:
            errors.append(f"{Truncator(item).chars(LONGEST_ITEM)}: {fault}")
    if errors:
        raise forms.ValidationError(errors[:MOST_ERRORS_SHOWN])
    return items


def _list_box() -> forms.Textarea:
    return forms.Textarea({"rows": 6, "autofocus": True, "autocapitalize": "none", "spellcheck": "false"})


class BlockWordsForm(forms.Form):
    word = forms.CharField(
        label=_("Words to block"),
        widget=_list_box(),
        strip=False,
        help_text=_(
            "One word, or a list with commas or new lines between its items. Words with a space between "
            "them are one phrase. A star takes any ending: prd* blocks prd, prdy and prdel."
        ),
    )

    def clean_word(self) -> list[str]:
        return _items_of(self.cleaned_data["word"], _fault_of_word)


class AllowNamesForm(forms.Form):
    name = forms.CharField(
        label=_("Names to allow"),
        widget=_list_box(),
        strip=False,
        help_text=_(
            "One name, or a list with commas or new lines between its items. A name passes in any case, but "
            "only with these accents. It may be a part of a longer nickname, whose other words are checked."
        ),
    )

    def clean_name(self) -> list[str]:
        return _items_of(self.cleaned_data["name"], _fault_of_name, has_initials=True)


class EditWordForm(forms.ModelForm[BlockedWord]):
    def clean_word(self) -> str:
        word, *others = _items_of(self.cleaned_data["word"], _fault_of_word)
        if others:
            raise forms.ValidationError(gettext("This page changes one word. Add the others as new words."))
        if BlockedWord.objects.filter(folded=fold_blocked_word(word)).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(
                gettext("This word is blocked already, in any case and with any accents.")
            )
        return word
