"""What moderators are asked to look at, and the log of what they decide."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game, Player, RefusedName
from scores.models.entries import Entry


class Action(models.TextChoices):
    HIDE = "hide", _("hidden")
    RESTORE = "restore", _("restored")
    BAN = "ban", _("banned")
    UNBAN = "unban", _("unbanned")
    MASK = "mask", _("name masked")
    UNMASK = "unmask", _("name unmasked")
    APPROVE = "approve", _("approved")
    REOPEN = "reopen", _("approval withdrawn")


class Decision(models.Model):
    """A line of the moderation log. It holds no nickname, so it can outlive the player's data."""

    deed = models.CharField(_("what"), max_length=8, choices=Action)
    reason = models.TextField(_("reason"))
    made_at = models.DateTimeField(_("when"), default=timezone.now)
    moderator = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    moderator_name = models.CharField(_("who"), max_length=150, blank=True)
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="decisions", verbose_name=_("player")
    )
    game = models.ForeignKey(
        Game, models.SET_NULL, null=True, related_name="decisions", verbose_name=_("game")
    )
    # What a mask refused. Undoing lifts that even when the player and their games are gone.
    refused_name = models.ForeignKey(RefusedName, models.SET_NULL, null=True, related_name="+")
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undone_by")

    class Meta:
        verbose_name = _("decision")
        verbose_name_plural = _("moderation log")

    def __str__(self) -> str:
        return f"{self.pk}: {self.get_deed_display()}"


class Reason(models.TextChoices):
    NAME = "name", _("offensive name")
    CHEATING = "cheating", _("cheating")
    SPEED = "speed", _("played too fast")
    RESTORED = "restored", _("was open in a restored backup")


class Concern(models.Model):
    """A visitor's report of an entry, or a flag that the site raised. An approval closes it."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="concerns")
    ground = models.CharField(max_length=8, choices=Reason)
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reports")
    raised_at = models.DateTimeField(default=timezone.now)
    pace = models.DurationField(null=True, blank=True)
    # The entry stays off the boards while this is open: see KOSTKY_HOLD_FLAGGED.
    holds = models.BooleanField(default=False)
    approval = models.ForeignKey(Decision, models.PROTECT, null=True, related_name="closed")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "reporter", "ground"], name="one_report_per_visitor")
        ]

    def __str__(self) -> str:
        return self.get_ground_display()
