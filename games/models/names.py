"""The words and names that moderators have forbidden, and the exceptions that they have allowed."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models.players import Player

BEGINNING_LENGTH = 3
# Django's `Left` would pass the length as a parameter, and SQLite would then not use the index.
BEGINNING = models.Func(
    "folded", template=f"SUBSTR(%(expressions)s, 1, {BEGINNING_LENGTH})", output_field=models.TextField()
)


class BlockedWord(models.Model):
    """A word, a phrase or a symbol. With a star at its end it is a stem, which takes any ending."""

    word = models.CharField(_("word"), max_length=40)
    folded = models.TextField(unique=True, editable=False)
    # Whether it came with the site's starter list, and no moderator has edited it or added it again.
    starter = models.BooleanField(default=False, db_default=False, editable=False)
    # False for the starter list's words while that list is turned off.
    in_force = models.BooleanField(_("in force"), default=True, db_default=True, editable=False)

    class Meta:
        verbose_name = _("blocked word")
        verbose_name_plural = _("blocked words")
        ordering = ["folded"]
        indexes = [models.Index(BEGINNING, name="blocked_word_beginning")]

    def __str__(self) -> str:
        return self.word


class AllowedName(models.Model):
    """A name that is accepted even though it contains a blocked word."""

    name = models.CharField(pgettext_lazy("of a person", "name"), max_length=40)
    key = models.TextField(unique=True, editable=False)

    class Meta:
        verbose_name = _("allowed name")
        verbose_name_plural = _("allowed names")
        ordering = ["key"]
        default_permissions = ()  # The permissions for blocked words cover this list too.

    def __str__(self) -> str:
        return self.name


class RefusedName(models.Model):
    """A masked nickname, which nobody may take again. Only its hash is kept, so it can outlive its player."""

    name_hash = models.CharField(max_length=64, db_index=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="refused_names")

    def __str__(self) -> str:
        return self.name_hash
