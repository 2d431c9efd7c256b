"""A player, and what opens their games."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.ids import new_tag

MASK = "***"


class KeyOffer(models.TextChoices):
    """Where a player stands with the one offer of a key: still to come, being made, or over."""

    AHEAD = "ahead"
    MADE = "made"
    OVER = "over"


class Player(models.Model):
    tag = models.CharField(_("tag"), max_length=12, unique=True, default=new_tag)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    banned = models.BooleanField(_("banned"), default=False)
    # The current name, which only the player changes. A game keeps the name that it was played under.
    nickname = models.TextField(_("nickname"), default="", db_default="")
    folded_nickname = models.TextField(default="", db_default="")
    masked = models.BooleanField(_("name masked"), default=False, db_default=False)
    # The name was accepted, but a moderator should look at it.
    name_is_doubtful = models.BooleanField(default=False, db_default=False)
    # Both count ranked games only.
    games_started = models.PositiveIntegerField(_("games started"), default=0)
    games_abandoned = models.PositiveIntegerField(_("games abandoned"), default=0)
    key_offer = models.CharField(max_length=5, default=KeyOffer.AHEAD, db_default=KeyOffer.AHEAD)
    # The fields of a `Rung` for each opponent that the player has met in a ranked game. It is private.
    ladder = models.JSONField(default=dict, db_default={}, blank=True)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return f"#{self.tag}"

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.tag])

    @property
    def public_nickname(self) -> str:
        return MASK if self.masked else self.nickname

    @property
    def label(self) -> str:
        """What to call the player among those of one browser: their name, or failing that their tag."""
        return self.reusable_nickname or str(self)

    @property
    def reusable_nickname(self) -> str:
        """The name to offer for the next game."""
        return "" if self.masked else self.nickname


class Browser(models.Model):
    """One of a player's browsers, known by the hash of the token in its cookie."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="browsers")
    token_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    # The player was already banned when this browser signed in. It may be borrowed, so the ban does not
    # bind it: it can sign the player out, and add others.
    came_after_ban = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"browser {self.pk}"


class PrivateKey(models.Model):
    """A player's key, stored as its hash. A player has several only after a merge."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="keys")
    key_hash = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"key {self.pk}"


class DeviceLink(models.Model):
    """A link that signs one more browser in, for a short while. Only its token's hash is stored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="device_links")
    token_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    # That browser may send its form again, until it signs out.
    used_by = models.ForeignKey(Browser, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"link {self.pk}"
