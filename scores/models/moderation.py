"""The reports that moderators are asked to look at, and the log of what they decide."""

from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game, Player, RefusedName, Room
from games.models.ids import CODE_LENGTH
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
    SHUT = "shut", _("room shut")
    UNSHUT = "unshut", _("room opened again")
    HAND_OVER = "handover", _("room handed over")
    BLOCK = "block", _("words blocked")
    UNBLOCK = "unblock", _("words unblocked")
    ALLOW = "allow", _("names allowed")
    DISALLOW = "disallow", _("names no longer allowed")


class Subject(models.TextChoices):
    GAME = "game", _("game")
    PLAYER = "player", _("player")
    ROOM = "room", _("room")
    WORDS = "words", _("word lists")


class Decision(models.Model):
    """One line of the moderation log. It has no field for a name, so it can outlive its player or room."""

    action = models.CharField(_("what"), max_length=8, choices=Action)
    subject = models.CharField(
        _("about"), max_length=8, choices=Subject, default=Subject.GAME, db_default=Subject.GAME.value
    )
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
    room = models.ForeignKey(
        Room, models.SET_NULL, null=True, related_name="decisions", verbose_name=_("room")
    )
    # The code still tells which room it was after the room has been deleted.
    room_code = models.CharField(max_length=CODE_LENGTH, blank=True, default="", db_default="")
    # The words or names that were added to a list or removed from it, one to a line.
    words = models.TextField(blank=True, default="", db_default="")
    # The hash of the name that was masked or unmasked. The player or room may have been renamed since.
    name_hash = models.CharField(max_length=64, blank=True, default="", db_default="")
    # The row that refuses the masked name to everyone. An undo removes it, even if the player is gone.
    refused_name = models.ForeignKey(RefusedName, models.SET_NULL, null=True, related_name="+")
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undone_by")
    # After a mask or a new blocked word, the site queues those who already use such a name. This is true
    # until that is done, so that a restart cannot lose the job.
    names_to_queue = models.BooleanField(default=False, db_default=False)

    class Meta:
        verbose_name = _("decision")
        verbose_name_plural = _("moderation log")
        indexes = [
            models.Index(fields=["player", "name_hash"], name="decisions_on_name"),
            models.Index(fields=["action"], condition=models.Q(names_to_queue=True), name="names_to_queue"),
        ]

    def __str__(self) -> str:
        return f"{self.pk}: {self.get_action_display()}"


class Ground(models.TextChoices):
    """Why something was reported or flagged."""

    NAME = "name", _("offensive name")
    DOUBTFUL = "doubtful", _("doubtful name")
    MASKED = "masked", _("name masked for another player")
    CHEATING = "cheating", _("cheating")
    SPEED = "speed", _("played too fast")
    RESTORED = "restored", _("was open in a restored backup")
    ABUSE = "abuse", _("abuse in the room")


ABOUT_NAMES = (Ground.NAME, Ground.DOUBTFUL)
"""The grounds of the reports that masking the name settles."""


class Report(models.Model):
    """A request that a moderator look at something. It is open until it has an approval.

    A report that the site makes by itself, with no reporter, is called a flag.
    """

    ground = models.CharField(max_length=8, choices=Ground)
    raised_at = models.DateTimeField(default=timezone.now)
    approval = models.ForeignKey(Decision, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.get_ground_display()


class EntryReportQuerySet(models.QuerySet["EntryReport"]):
    def still_open(self) -> Self:
        """Leaves out the reports that were approved, and those of a name that has been masked."""
        return self.filter(approval=None).exclude(ground__in=ABOUT_NAMES, entry__game__masked=True)


class EntryReport(Report):
    """A report of an entry."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="sent_entry_reports")
    pace = models.DurationField(null=True, blank=True)
    # If this is true, the entry stays off the boards while the report is open.
    holds = models.BooleanField(default=False)

    objects = EntryReportQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "reporter", "ground"], name="one_report_per_visitor")
        ]


class NameReport(Report):
    """A report of one of a player's names. It stays when they rename, because their games keep the name."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    name = models.TextField()
    name_hash = models.CharField(max_length=64)
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="sent_name_reports")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "reporter", "name"], name="one_report_per_name")
        ]


class RoomReport(Report):
    """A report of a room. If it is about the room's name, it counts only while the room has that name."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="reports")
    name = models.TextField(blank=True)
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="sent_room_reports")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["room", "reporter", "ground", "name"], name="one_report_per_member"
            )
        ]


class QueuedPlayer(Player):
    """The players whose names wait for a moderator, as a list of their own in the admin."""

    class Meta:
        proxy = True
        verbose_name = _("name in the queue")
        verbose_name_plural = _("queue of names")


class QueuedRoom(Room):
    """The rooms that wait for a moderator, as a list of their own in the admin."""

    class Meta:
        proxy = True
        verbose_name = _("room in the queue")
        verbose_name_plural = _("queue of rooms")
