"""What moderators do not allow in a name."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.players import Player


class BlockedWord(models.Model):
    word = models.CharField(_("word"), max_length=40)
    folded = models.TextField(unique=True, editable=False)

    class Meta:
        verbose_name = _("blocked word")
        verbose_name_plural = _("blocked words")
        ordering = ["folded"]

    def __str__(self) -> str:
        return self.word


class RefusedName(models.Model):
    """A nickname that was masked, kept as a hash so that the refusal outlives the player's data."""

    name_hash = models.CharField(max_length=64, db_index=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="refused_names")

    def __str__(self) -> str:
        return self.name_hash
